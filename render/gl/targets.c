#include "render/gl/targets.h"

static bool is_complete(const mm_gl *gl) {
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void attach(const mm_gl *gl, GLuint buffer, mm_target_form form, GLenum format,
                   GLenum attachment) {
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, form.samples, format, form.width,
                                       form.height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

bool mm_target_fit(const mm_gl *gl, mm_target *target, mm_target_form form) {
    const mm_target_form *old = &target->form;
    if (old->width == form.width && old->height == form.height && old->samples == form.samples &&
        old->has_depth == form.has_depth) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return true;
    }
    mm_target_free(gl, target);
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->GenRenderbuffers(2, target->buffers);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(gl, target->buffers[0], form, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    if (form.has_depth) {
        attach(gl, target->buffers[1], form, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    if (!is_complete(gl)) {
        return false;
    }
    target->form = form;
    return true;
}

void mm_target_free(const mm_gl *gl, mm_target *target) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteRenderbuffers(2, target->buffers);
    *target = (mm_target){0};
}

static bool bind_layer(const mm_gl *gl, GLuint framebuffer, GLuint texture, int layer) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0, layer);
    gl->DrawBuffers(1, (const GLenum[]){GL_NONE});
    gl->ReadBuffer(GL_NONE);
    return is_complete(gl);
}

static void make_shadow_maps(const mm_gl *gl, mm_shadow_target *target, mm_shadow_form form) {
    const GLenum kind = GL_TEXTURE_2D_ARRAY;
    gl->GenTextures(1, &target->texture);
    gl->BindTexture(kind, target->texture);
    gl->TexImage3D(kind, 0, form.is_shallow ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32F,
                   form.side, form.side, form.layers + form.copies_blank, 0, GL_DEPTH_COMPONENT,
                   form.is_shallow ? GL_UNSIGNED_SHORT : GL_FLOAT, NULL);
    gl->TexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl->BindTexture(kind, 0);
    gl->GenFramebuffers(1, &target->framebuffer);
    target->form = form;
    if (form.copies_blank) {
        gl->GenFramebuffers(1, &target->blank);
        if (bind_layer(gl, target->blank, target->texture, form.layers)) {
            gl->Clear(GL_DEPTH_BUFFER_BIT);
        }
    }
}

bool mm_shadow_target_fit(const mm_gl *gl, mm_shadow_target *target, mm_shadow_form form,
                          int layer) {
    const mm_shadow_form *old = &target->form;
    if (old->side != form.side || old->layers < form.layers || old->is_shallow != form.is_shallow) {
        mm_shadow_target_free(gl, target);
        make_shadow_maps(gl, target, form);
    }
    if (!bind_layer(gl, target->framebuffer, target->texture, layer)) {
        mm_shadow_target_free(gl, target);
        return false;
    }
    if (target->blank) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, target->blank);
        gl->BlitFramebuffer(0, 0, form.side, form.side, 0, 0, form.side, form.side,
                            GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    } else {
        gl->Clear(GL_DEPTH_BUFFER_BIT);
    }
    return true;
}

void mm_shadow_target_free(const mm_gl *gl, mm_shadow_target *target) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteFramebuffers(1, &target->blank);
    gl->DeleteTextures(1, &target->texture);
    *target = (mm_shadow_target){0};
}
