/* A URDF while it is being imported. Functions that return bool have reported the cause when they
 * return false. */
#ifndef MM_FORMATS_IMPORT_URDF_ROBOT_H
#define MM_FORMATS_IMPORT_URDF_ROBOT_H

#include "formats/import/urdf/urdf.h"
#include "formats/import/urdf/xml.h"
#include "vm/base/names.h"

typedef enum mm_urdf_motion {
    MM_URDF_FIXED,
    MM_URDF_TURNS,
    MM_URDF_SLIDES
} mm_urdf_motion;

typedef struct mm_urdf_joint {
    const mm_element *element;
    const char *name;
    const char *variable; /* the program's name for it, if it moves */
    mm_urdf_motion motion;
    double axis[3];
    bool is_limited;
    double low; /* of its slider, which is also its limits if it has any */
    double high;
    const struct mm_urdf_joint *leader; /* the joint that it mimics, or NULL */
    double multiplier;
    double offset;
    size_t walk; /* which search for a circle of mimics came by first; 0 for none */
} mm_urdf_joint;

typedef struct mm_urdf_link {
    const mm_element *element;
    const char *name;
    const mm_urdf_joint *joint; /* to its parent; NULL for a root */
    struct mm_urdf_link *parent;
    struct mm_urdf_link *first_child;
    struct mm_urdf_link *last_child;
    struct mm_urdf_link *next; /* of its parent's children */
    bool is_reached;
} mm_urdf_link;

typedef struct mm_robot {
    const char *path;
    const mm_urdf_options *options;
    mm_report *report;
    mm_buffer text;
    mm_arena arena;
    const mm_element *root;
    MM_ARRAY(mm_urdf_link) links;
    MM_ARRAY(mm_urdf_joint) joints;
    mm_urdf_link base; /* not in the file: its children are the links that have no parent */
    mm_names declared; /* by the program so far */
    mm_names meshes;   /* from a mesh's filename to its place in `mesh_list` */
    MM_ARRAY(struct mm_urdf_mesh) mesh_list;
    mm_buffer mesh_lines; /* the declarations of those */
} mm_robot;

/* ---- robot.c ---- */

/* At an element of the file. It always returns false. */
bool mm_robot_say(const mm_robot *robot, mm_severity severity, const mm_element *element,
                  const char *format, ...) MM_PRINTF(4);

/* Reads an attribute of `count` numbers. `values` keep their defaults if it, or the element, is
 * absent. */
bool mm_robot_numbers(const mm_robot *robot, const mm_element *element, const char *attribute,
                      size_t count, double *values);

/* A name for the program to declare, as near to the first `size` bytes of `wanted` as it can be.
 * NULL when memory runs out. */
const char *mm_robot_declare(mm_robot *robot, const char *wanted, size_t size);

/* ---- read.c ---- */

/* Fills in the links and joints from `root`, and checks that they make a tree. */
bool mm_robot_read(mm_robot *robot);

/* ---- files.c ---- */

typedef struct mm_urdf_mesh {
    const char *name;       /* in the program; NULL if the file is missing */
    const char *correction; /* a line that undoes a turn that loading gives it, or NULL */
    bool has_own_colors;
} mm_urdf_mesh;

/* Sets `path` to the file in the element's `filename`, or with a warning to NULL. */
bool mm_robot_find_file(mm_robot *robot, const mm_element *element, const char **path);

/* The mesh that a <mesh> names, which is declared the first time. */
bool mm_robot_find_mesh(mm_robot *robot, const mm_element *element, mm_urdf_mesh *mesh);

/* ---- shapes.c and write.c ---- */

/* The lines that move to the <origin> inside `element`. */
bool mm_robot_write_origin(const mm_robot *robot, const mm_element *element, size_t depth,
                           mm_buffer *out);

/* The lines that draw a <visual> or a <collision>. */
bool mm_robot_write_shape(mm_robot *robot, const mm_element *element, size_t depth, mm_buffer *out);

/* A line: the word, then the numbers between commas. */
void mm_robot_write_numbers(mm_buffer *out, size_t depth, const char *word, size_t count,
                            const double *values);

bool mm_robot_write(mm_robot *robot, mm_buffer *out);

#endif
