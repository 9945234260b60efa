// tinygltf, behind gltf_document.h. It builds with or without exceptions.
#include "formats/import/models/gltf_document.h"

#include <cmath>
#include <memory>
#include <new>

#define tinygltf mm_tinygltf // a host may link a copy of its own
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NOEXCEPTION
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_INCLUDE_JSON
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

namespace {

using nlohmann::json;
using tinygltf::Value;

constexpr int deepest_json = 200;
const char *const indices_key = " indices";

// Each list and text of the document points into this.
struct storage : mm_gltf_document {
    tinygltf::Model model;
    std::vector<std::shared_ptr<void>> kept;

    template <typename T> T &keep(T value) {
        const auto held = std::make_shared<T>(std::move(value));
        kept.push_back(held);
        return *held;
    }

    const char *text(std::string value) {
        return keep(std::move(value)).c_str();
    }

    template <typename List, typename Range, typename Convert>
    void fill(List &list, const Range &range, Convert convert) {
        auto &items =
            keep(std::vector<std::remove_cv_t<std::remove_pointer_t<decltype(list.items)>>>());
        for (const auto &item : range) {
            items.push_back(convert(item));
        }
        list = {items.data(), items.size()};
    }
};

// ---- Values ----

// Any other negative number becomes an index that is out of range.
uint32_t index_of(int number) {
    return static_cast<uint32_t>(number);
}

const Value &member(const Value &object, const char *key) {
    static const Value absent;
    return object.Has(key) ? object.Get(key) : absent;
}

const Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    static const Value absent;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : absent;
}

double number_or(const Value &value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

uint32_t index_in(const Value &value, uint32_t otherwise = MM_GLTF_NONE) {
    return value.IsInt() ? index_of(value.Get<int>()) : otherwise;
}

void read_numbers(const Value &list, double *numbers, size_t count) {
    for (size_t i = 0; i < count && i < list.ArrayLen(); i++) {
        numbers[i] = number_or(list.Get(static_cast<int>(i)), numbers[i]);
    }
}

const char *text_in(const Value &value) {
    return value.Get<std::string>().c_str();
}

const char *c_text(const std::string &text) {
    return text.c_str();
}

mm_gltf_numbers numbers_of(const std::vector<double> &numbers) {
    return {numbers.data(), numbers.size()};
}

mm_gltf_attributes attributes_of(storage &to, const std::map<std::string, int> &named) {
    mm_gltf_attributes list;
    to.fill(list, named, [](auto &entry) {
        return mm_gltf_attribute{entry.first.c_str(), index_of(entry.second)};
    });
    return list;
}

mm_gltf_attributes attributes_in(storage &to, const Value &owner) {
    mm_gltf_attributes list;
    to.fill(list, member(owner, "attributes").Get<Value::Object>(), [](auto &entry) {
        return mm_gltf_attribute{entry.first.c_str(), index_in(entry.second)};
    });
    return list;
}

// ---- Data ----

mm_gltf_view view_of(const tinygltf::BufferView &view) {
    const Value &packed = extension(view.extensions, "EXT_meshopt_compression");
    const auto size = [&](const char *key) { return index_in(member(packed, key), 0); };
    return {{index_of(view.buffer), view.byteOffset, view.byteLength, view.byteStride},
            {{index_in(member(packed, "buffer")), size("byteOffset"), size("byteLength"),
              size("byteStride")},
             size("count"),
             text_in(member(packed, "mode")),
             text_in(member(packed, "filter"))}};
}

mm_gltf_accessor_entry accessor_of(const tinygltf::Accessor &from) {
    mm_gltf_accessor_entry accessor = {};
    accessor.source = {index_of(from.bufferView), from.byteOffset, from.componentType};
    accessor.count = from.count;
    accessor.width = index_of(tinygltf::GetNumComponentsInType(index_of(from.type)));
    accessor.normalized = from.normalized;
    if (from.sparse.isSparse) {
        const auto &indices = from.sparse.indices;
        const auto &values = from.sparse.values;
        accessor.sparse_count = index_of(from.sparse.count);
        accessor.sparse_indices = {index_of(indices.bufferView),
                                   static_cast<uint64_t>(indices.byteOffset),
                                   indices.componentType};
        accessor.sparse_values = {index_of(values.bufferView),
                                  static_cast<uint64_t>(values.byteOffset), from.componentType};
    }
    return accessor;
}

// ---- Materials ----

mm_gltf_map map_of(uint32_t texture, uint32_t uv_set, const Value &transform) {
    mm_gltf_map map = {texture,
                       index_in(member(transform, "texCoord"), uv_set),
                       {0, 0},
                       number_or(member(transform, "rotation"), 0),
                       {1, 1}};
    read_numbers(member(transform, "offset"), map.offset, 2);
    read_numbers(member(transform, "scale"), map.scale, 2);
    return map;
}

template <typename Info> mm_gltf_map map_of(const Info &info) {
    return map_of(index_of(info.index), index_of(info.texCoord),
                  extension(info.extensions, "KHR_texture_transform"));
}

// Many older models have only this kind of material. Its diffuse half is near enough a base colour.
void use_diffuse(mm_gltf_material_entry &material, const Value &glossy) {
    const Value &map = member(glossy, "diffuseTexture");
    material.maps[0] = map_of(index_in(member(map, "index")), index_in(member(map, "texCoord"), 0),
                              member(member(map, "extensions"), "KHR_texture_transform"));
    material.maps[1].texture = MM_GLTF_NONE;
    std::fill_n(material.color, 4, 1);
    read_numbers(member(glossy, "diffuseFactor"), material.color, 4);
    material.metallic = 0;
    material.roughness = glossy.Has("specularGlossinessTexture")
                             ? 0.5
                             : 1 - number_or(member(glossy, "glossinessFactor"), 1);
}

mm_gltf_material_entry material_of(const tinygltf::Material &from) {
    const auto &pbr = from.pbrMetallicRoughness;
    const Value &emission = extension(from.extensions, "KHR_materials_emissive_strength");
    mm_gltf_material_entry material = {
        {map_of(pbr.baseColorTexture), map_of(pbr.metallicRoughnessTexture),
         map_of(from.normalTexture), map_of(from.occlusionTexture), map_of(from.emissiveTexture)},
        {1, 1, 1, 1},
        pbr.metallicFactor,
        pbr.roughnessFactor,
        from.normalTexture.scale,
        from.occlusionTexture.strength,
        {0, 0, 0},
        number_or(member(emission, "emissiveStrength"), 1),
        from.alphaMode.c_str(),
        from.alphaCutoff,
        from.doubleSided,
        from.extensions.count("KHR_materials_unlit") > 0};
    std::copy_n(pbr.baseColorFactor.begin(), std::min<size_t>(pbr.baseColorFactor.size(), 4),
                material.color);
    std::copy_n(from.emissiveFactor.begin(), std::min<size_t>(from.emissiveFactor.size(), 3),
                material.emissive);
    const Value &glossy = extension(from.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.IsObject()) {
        use_diffuse(material, glossy);
    }
    return material;
}

// ---- Scenes ----

mm_gltf_primitive primitive_of(storage &to, const tinygltf::Primitive &from) {
    const Value &draco = extension(from.extensions, "KHR_draco_mesh_compression");
    const auto indices = from.attributes.find(indices_key);
    mm_gltf_primitive primitive = {from.mode,
                                   index_of(from.material),
                                   indices != from.attributes.end() ? index_of(indices->second)
                                                                    : MM_GLTF_NONE,
                                   attributes_of(to, from.attributes),
                                   {},
                                   index_in(member(draco, "bufferView")),
                                   attributes_in(to, draco)};
    to.fill(primitive.targets, from.targets,
            [&](auto &target) { return attributes_of(to, target); });
    return primitive;
}

mm_gltf_mesh mesh_of(storage &to, const tinygltf::Mesh &from) {
    mm_gltf_mesh mesh = {{}, numbers_of(from.weights), {}};
    to.fill(mesh.primitives, from.primitives, [&](auto &item) { return primitive_of(to, item); });
    to.fill(mesh.target_names, member(from.extras, "targetNames").Get<Value::Array>(), text_in);
    return mesh;
}

mm_gltf_indices indices_of(storage &to, const std::vector<int> &numbers) {
    mm_gltf_indices list;
    to.fill(list, numbers, index_of);
    return list;
}

mm_gltf_node node_of(storage &to, const tinygltf::Node &from) {
    return {from.name.c_str(),
            indices_of(to, from.children),
            index_of(from.mesh),
            index_of(from.skin),
            numbers_of(from.matrix),
            numbers_of(from.translation),
            numbers_of(from.rotation),
            numbers_of(from.scale),
            numbers_of(from.weights),
            attributes_in(to, extension(from.extensions, "EXT_mesh_gpu_instancing"))};
}

mm_gltf_animation animation_of(storage &to, const tinygltf::Animation &from) {
    mm_gltf_animation animation = {from.name.c_str(), {}};
    to.fill(animation.channels, from.channels, [&](auto &channel) {
        static const tinygltf::AnimationSampler absent;
        const size_t index = index_of(channel.sampler);
        const auto &sampler = index < from.samplers.size() ? from.samplers[index] : absent;
        return mm_gltf_channel{index_of(channel.target_node), channel.target_path.c_str(),
                               sampler.interpolation.c_str(), index_of(sampler.input),
                               index_of(sampler.output)};
    });
    return animation;
}

void convert(storage &to) {
    const tinygltf::Model &from = to.model;
    to.fill(to.extensions_used, from.extensionsUsed, c_text);
    to.fill(to.extensions_required, from.extensionsRequired, c_text);
    to.fill(to.views, from.bufferViews, view_of);
    to.fill(to.accessors, from.accessors, accessor_of);
    to.fill(to.samplers, from.samplers, [](auto &sampler) {
        return mm_gltf_sampler{
            {sampler.wrapS, sampler.wrapT}, sampler.magFilter, sampler.minFilter};
    });
    to.fill(to.textures, from.textures, [](auto &texture) {
        const Value &webp = extension(texture.extensions, "EXT_texture_webp");
        return mm_gltf_texture{index_of(texture.source), index_in(member(webp, "source")),
                               index_of(texture.sampler)};
    });
    to.fill(to.materials, from.materials, material_of);
    to.fill(to.meshes, from.meshes, [&](auto &mesh) { return mesh_of(to, mesh); });
    to.fill(to.nodes, from.nodes, [&](auto &node) { return node_of(to, node); });
    to.fill(to.skins, from.skins, [&](auto &skin) {
        return mm_gltf_skin{indices_of(to, skin.joints), index_of(skin.inverseBindMatrices)};
    });
    to.fill(to.animations, from.animations, [&](auto &clip) { return animation_of(to, clip); });
    to.fill(to.scenes, from.scenes, [&](auto &scene) { return indices_of(to, scene.nodes); });
    to.scene = index_of(from.defaultScene);
}

// ---- What tinygltf must not see ----

// A member of anything, which is null if there is none. Only one that exists may be changed.
json &at(json &object, const char *key) {
    static thread_local json absent;
    const auto found = object.find(key);
    return found != object.end() ? *found : absent;
}

std::string string_in(const json &value) {
    return value.is_string() ? value.get<std::string>() : "";
}

mm_gltf_resource resource_of(storage &to, const json &from) {
    const auto whole = [&](const char *key, uint64_t otherwise) {
        const auto found = from.find(key);
        return found != from.end() && found->is_number_unsigned() ? found->get<uint64_t>()
                                                                  : otherwise;
    };
    mm_gltf_resource resource = {nullptr,
                                 {},
                                 whole("byteLength", 0),
                                 static_cast<uint32_t>(whole("bufferView", MM_GLTF_NONE))};
    const std::string uri = from.contains("uri") ? string_in(from["uri"]) : "";
    if (uri.rfind("data:", 0) == 0) {
        const auto &bytes = to.keep(tinygltf::base64_decode(uri.substr(uri.find(',') + 1)));
        resource.data = {reinterpret_cast<const unsigned char *>(bytes.data()), bytes.size()};
    } else if (!uri.empty()) {
        resource.uri = to.text(uri);
    }
    return resource;
}

// tinygltf would open and copy every buffer and image, with no limit, and refuses the empty buffers
// and viewless indices of compressed files. So those are taken out, or kept where it does not look.
void lift_resources(storage &to, json &root) {
    const auto resource = [&](const json &item) { return resource_of(to, item); };
    to.fill(to.buffers, at(root, "buffers"), resource);
    to.fill(to.images, at(root, "images"), resource);
    to.has_cameras = !at(root, "cameras").empty();
    for (const char *key : {"buffers", "images", "cameras", "extensions"}) {
        root.erase(key);
    }
    for (json &mesh : at(root, "meshes")) {
        for (json &primitive : at(mesh, "primitives")) {
            if (at(primitive, "attributes").is_object() && primitive.contains("indices")) {
                primitive["attributes"][indices_key] = primitive["indices"];
                primitive.erase("indices");
            }
        }
    }
}

// tinygltf ignores a size or index that is written as 12.0, and recurses as deep as the text goes.
bool make_whole_numbers(json &value, int depth) {
    if (value.is_number_float()) {
        const double number = value.get<double>();
        if (number >= 0 && number <= INT32_MAX && number == std::floor(number)) {
            value = static_cast<uint64_t>(number);
        }
    }
    return !value.is_structured() ||
           (depth < deepest_json && std::all_of(value.begin(), value.end(), [&](json &item) {
                return make_whole_numbers(item, depth + 1);
            }));
}

// Without exceptions, only a second reading can say where the text went wrong.
struct fault_finder {
    size_t offset = 0;

#define IGNORE_EVENT(event)                                                                        \
    template <typename... Any> bool event(Any &&...) {                                             \
        return true;                                                                               \
    }
    IGNORE_EVENT(null)
    IGNORE_EVENT(boolean)
    IGNORE_EVENT(number_integer)
    IGNORE_EVENT(number_unsigned)
    IGNORE_EVENT(number_float)
    IGNORE_EVENT(string)
    IGNORE_EVENT(binary)
    IGNORE_EVENT(key)
    IGNORE_EVENT(start_object)
    IGNORE_EVENT(end_object)
    IGNORE_EVENT(start_array)
    IGNORE_EVENT(end_array)

    template <typename... Any> bool parse_error(size_t position, Any &&...) {
        offset = position;
        return false;
    }
};

// The fault, or nothing.
std::string parse(storage &to, const char *text, size_t size) {
    json root = json::parse(text, text + size, nullptr, false);
    if (!root.is_object()) {
        fault_finder finder;
        json::sax_parse(text, text + size, &finder);
        const auto line = 1 + std::count(text, text + std::min(finder.offset, size), '\n');
        return "its JSON is damaged or cut short in line " + std::to_string(line);
    }
    if (!make_whole_numbers(root, 0)) {
        return "its JSON is nested too deeply";
    }
    const json &version = at(at(root, "asset"), "version");
    to.version = to.text(version.is_number() ? version.dump() : string_in(version));
    lift_resources(to, root);
    const std::string rest = root.dump();
    root = nullptr;
    std::string fault;
    std::string warning;
    if (rest.size() > UINT32_MAX ||
        !tinygltf::TinyGLTF().LoadASCIIFromString(&to.model, &fault, &warning, rest.data(),
                                                  static_cast<unsigned>(rest.size()), "")) {
        return "the file is damaged: " + fault.substr(0, fault.find('\n'));
    }
    convert(to);
    return "";
}

mm_gltf_document *make_document(const char *text, size_t size) {
    auto document = std::make_unique<storage>();
    document->version = "";
    const std::string fault = parse(*document, text, size);
    document->fault = fault.empty() ? nullptr : document->text(fault);
    return document.release();
}

} // namespace

mm_gltf_document *mm_gltf_parse(const char *json, size_t size) {
#ifdef __cpp_exceptions
    try {
        return make_document(json, size);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
#else
    return make_document(json, size);
#endif
}

void mm_gltf_document_free(mm_gltf_document *document) {
    delete static_cast<storage *>(document);
}
