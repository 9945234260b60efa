# find_package(motionmachine [COMPONENTS vm grammar render shared]) gives motionmachine::vm, and each
# of the others that was built.
include("${CMAKE_CURRENT_LIST_DIR}/motionmachine-targets.cmake")

foreach(motionmachine_part IN LISTS motionmachine_FIND_COMPONENTS)
  if(TARGET motionmachine::${motionmachine_part})
    set(motionmachine_${motionmachine_part}_FOUND TRUE)
  elseif(motionmachine_FIND_REQUIRED_${motionmachine_part})
    set(motionmachine_FOUND FALSE)
    set(motionmachine_NOT_FOUND_MESSAGE "It was installed without '${motionmachine_part}'.")
  endif()
endforeach()
