/* An XML document as a tree of elements, read by expat. Text between the tags is left out. */
#ifndef MM_FORMATS_IMPORT_URDF_XML_H
#define MM_FORMATS_IMPORT_URDF_XML_H

#include "vm/base/report.h"

typedef struct mm_element {
    const char *tag;
    const char **attributes; /* names and values in turn, then NULL */
    size_t offset;           /* of its start, in the text */
    struct mm_element *parent;
    struct mm_element *first_child;
    struct mm_element *last_child;
    struct mm_element *next;
} mm_element;

/* The root, which lies in `arena`; or NULL, with the cause in `report`. `text` is decoded. */
const mm_element *mm_xml_read(const mm_buffer *text, const char *path, mm_arena *arena,
                              mm_report *report);

/* Each gives NULL if there is none, or if `element` is NULL. */
const mm_element *mm_xml_child(const mm_element *element, const char *tag);
const mm_element *mm_xml_next(const mm_element *element); /* with the same tag */
const char *mm_xml_attribute(const mm_element *element, const char *name);

#endif
