/* The links and joints of a URDF, as a tree. */
#include "formats/import/urdf/robot.h"

#include <math.h>

#define PI 3.14159265358979323846

typedef struct robot_reader {
    mm_robot *robot;
    mm_names links; /* from a name to its place in the robot's list */
    mm_names joints;
} robot_reader;

static uint32_t find(const mm_names *index, const char *name) {
    return name ? mm_names_find(index, name, strlen(name)) : MM_NO_INDEX;
}

/* The name of a link or joint, which it enters in the index; NULL after an error. */
static const char *read_name(const mm_robot *robot, const mm_element *element, mm_names *index) {
    const char *name = mm_xml_attribute(element, "name");
    if (!name || *name == '\0') {
        mm_robot_say(robot, MM_SEVERITY_ERROR, element, "this %s has no name", element->tag);
    } else if (find(index, name) != MM_NO_INDEX) {
        mm_robot_say(robot, MM_SEVERITY_ERROR, element, "an earlier %s is also named '%s'",
                     element->tag, name);
    } else if (!mm_names_put(index, name, strlen(name), (uint32_t)index->count)) {
        mm_report_no_memory(robot->report);
    } else {
        return name;
    }
    return NULL;
}

static bool read_links(robot_reader *reader) {
    mm_robot *robot = reader->robot;
    for (const mm_element *element = mm_xml_child(robot->root, "link"); element;
         element = mm_xml_next(element)) {
        const char *name = read_name(robot, element, &reader->links);
        if (!name) {
            return false;
        }
        if (!mm_array_push(&robot->links, (mm_urdf_link){.element = element, .name = name})) {
            return mm_report_no_memory(robot->report);
        }
    }
    return robot->links.count > 0 ||
           mm_robot_say(robot, MM_SEVERITY_ERROR, robot->root, "the robot has no <link>");
}

/* ---- Joints ---- */

static bool read_axis(const mm_robot *robot, mm_urdf_joint *joint) {
    const mm_element *element = mm_xml_child(joint->element, "axis");
    double *axis = joint->axis;
    if (!mm_robot_numbers(robot, element, "xyz", 3, axis)) {
        return false;
    }
    const double length = sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    if (length == 0) {
        return mm_robot_say(robot, MM_SEVERITY_ERROR, element, "the axis of '%s' has no direction",
                            joint->name);
    }
    for (int i = 0; i < 3; i++) {
        axis[i] /= length;
    }
    return true;
}

static bool read_limits(const mm_robot *robot, mm_urdf_joint *joint) {
    const mm_element *element = mm_xml_child(joint->element, "limit");
    double low = 0;
    double high = 0;
    if (!mm_robot_numbers(robot, element, "lower", 1, &low) ||
        !mm_robot_numbers(robot, element, "upper", 1, &high)) {
        return false;
    }
    /* Some simulators write that a joint is free by putting its limits the wrong way round. */
    joint->is_limited = element && low <= high;
    if (joint->is_limited) {
        joint->low = low;
        joint->high = high;
    } else {
        mm_robot_say(robot, MM_SEVERITY_WARNING, joint->element, "'%s' has %s, so it moves freely",
                     joint->name, element ? "its lower limit above its upper" : "no <limit>");
    }
    return true;
}

static bool read_motion(const mm_robot *robot, mm_urdf_joint *joint) {
    const char *type = mm_xml_attribute(joint->element, "type");
    type = type ? type : "";
    const bool is_continuous = strcmp(type, "continuous") == 0;
    if (is_continuous || strcmp(type, "revolute") == 0 || strcmp(type, "prismatic") == 0) {
        joint->motion = *type == 'p' ? MM_URDF_SLIDES : MM_URDF_TURNS;
        joint->high = joint->motion == MM_URDF_TURNS ? PI : 1;
        joint->low = -joint->high;
        return read_axis(robot, joint) && (is_continuous || read_limits(robot, joint));
    }
    if (strcmp(type, "floating") == 0 || strcmp(type, "planar") == 0) {
        mm_robot_say(robot, MM_SEVERITY_WARNING, joint->element,
                     "the %s joint '%s' is held at its origin; add transforms there to move it",
                     type, joint->name);
        return true;
    }
    return strcmp(type, "fixed") == 0 ||
           mm_robot_say(robot, MM_SEVERITY_ERROR, joint->element,
                        "the type of '%s' is '%s', but must be revolute, continuous, prismatic, "
                        "fixed, floating or planar",
                        joint->name, type);
}

static bool read_joints(robot_reader *reader) {
    mm_robot *robot = reader->robot;
    for (const mm_element *element = mm_xml_child(robot->root, "joint"); element;
         element = mm_xml_next(element)) {
        mm_urdf_joint joint = {.element = element,
                               .name = read_name(robot, element, &reader->joints),
                               .axis = {1, 0, 0},
                               .multiplier = 1};
        if (!joint.name || !read_motion(robot, &joint)) {
            return false;
        }
        if (!mm_array_push(&robot->joints, joint)) {
            return mm_report_no_memory(robot->report);
        }
    }
    return true;
}

static bool read_mimic(const robot_reader *reader, mm_urdf_joint *joint) {
    const mm_robot *robot = reader->robot;
    const mm_element *element = mm_xml_child(joint->element, "mimic");
    if (!element || joint->motion == MM_URDF_FIXED) {
        return true;
    }
    const char *name = mm_xml_attribute(element, "joint");
    const uint32_t leader = find(&reader->joints, name);
    if (leader == MM_NO_INDEX) {
        return mm_robot_say(robot, MM_SEVERITY_ERROR, element,
                            "there is no joint '%s' for '%s' to mimic", name ? name : "",
                            joint->name);
    }
    joint->leader = &robot->joints.items[leader];
    return mm_robot_numbers(robot, element, "multiplier", 1, &joint->multiplier) &&
           mm_robot_numbers(robot, element, "offset", 1, &joint->offset);
}

static bool check_mimics(const mm_robot *robot) {
    mm_urdf_joint *joints = robot->joints.items;
    for (size_t walk = 1; walk <= robot->joints.count; walk++) {
        mm_urdf_joint *joint = &joints[walk - 1];
        for (; joint->leader && joint->walk == 0; joint = &joints[joint->leader - joints]) {
            joint->walk = walk;
        }
        if (joint->walk == walk) {
            return mm_robot_say(robot, MM_SEVERITY_ERROR, joint->element,
                                "'%s' mimics itself, through a circle of joints", joint->name);
        }
    }
    return true;
}

/* ---- The tree ---- */

/* `end` is "parent" or "child". NULL after an error. */
static mm_urdf_link *link_at(const robot_reader *reader, const mm_urdf_joint *joint,
                             const char *end) {
    const mm_element *element = mm_xml_child(joint->element, end);
    const char *name = mm_xml_attribute(element, "link");
    const uint32_t index = find(&reader->links, name);
    if (index != MM_NO_INDEX) {
        return &reader->robot->links.items[index];
    }
    if (name) {
        mm_robot_say(reader->robot, MM_SEVERITY_ERROR, element,
                     "there is no link '%s' to be the %s of '%s'", name, end, joint->name);
    } else {
        mm_robot_say(reader->robot, MM_SEVERITY_ERROR, joint->element,
                     "'%s' needs a <%s link=\"NAME\"/>", joint->name, end);
    }
    return NULL;
}

static void hang(mm_urdf_link *child, mm_urdf_link *parent) {
    child->parent = parent;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
}

static bool connect_links(const robot_reader *reader, const mm_urdf_joint *joint) {
    mm_urdf_link *parent = link_at(reader, joint, "parent");
    mm_urdf_link *child = parent ? link_at(reader, joint, "child") : NULL;
    if (!child) {
        return false;
    }
    if (child->joint) {
        return mm_robot_say(reader->robot, MM_SEVERITY_ERROR, joint->element,
                            "this makes a loop, which a URDF cannot have: '%s' already hangs from "
                            "the joint '%s'",
                            child->name, child->joint->name);
    }
    child->joint = joint;
    hang(child, parent);
    return true;
}

/* Every link has a parent by now. So one whose ancestors never end at the base is in a loop, or
 * hangs from one. */
static bool check_tree(mm_robot *robot) {
    robot->base.is_reached = true;
    for (size_t i = 0; i < robot->links.count; i++) {
        mm_urdf_link *link = &robot->links.items[i];
        for (size_t steps = 0; !link->is_reached; link = link->parent) {
            if (++steps > robot->links.count) {
                return mm_robot_say(robot, MM_SEVERITY_ERROR, link->joint->element,
                                    "this makes a loop, which a URDF cannot have: '%s' hangs from "
                                    "itself",
                                    link->name);
            }
        }
        for (link = &robot->links.items[i]; !link->is_reached; link = link->parent) {
            link->is_reached = true;
        }
    }
    return true;
}

static bool build_tree(const robot_reader *reader) {
    mm_robot *robot = reader->robot;
    for (size_t i = 0; i < robot->joints.count; i++) {
        mm_urdf_joint *joint = &robot->joints.items[i];
        if (!connect_links(reader, joint) || !read_mimic(reader, joint)) {
            return false;
        }
    }
    for (size_t i = 0; i < robot->links.count; i++) {
        if (!robot->links.items[i].parent) {
            hang(&robot->links.items[i], &robot->base);
        }
    }
    const mm_urdf_link *first = robot->base.first_child;
    if (first && first->next) {
        mm_robot_say(robot, MM_SEVERITY_WARNING, first->next->element,
                     "no joint connects '%s' to '%s', so both stand at the origin",
                     first->next->name, first->name);
    }
    return check_tree(robot) && check_mimics(robot);
}

bool mm_robot_read(mm_robot *robot) {
    robot_reader reader = {.robot = robot};
    const bool is_read = read_links(&reader) && read_joints(&reader) && build_tree(&reader);
    mm_names_free(&reader.links);
    mm_names_free(&reader.joints);
    return is_read;
}
