add_library(npulens_command_line STATIC command_line.cpp stop_signals.cpp terminal.cpp)
target_link_libraries(npulens_command_line PUBLIC npulens_core PRIVATE CLI11::CLI11)
npulens_compile_by_folder(npulens_command_line)
npulens_reuse_headers(npulens_command_line npulens_core)
npulens_optimise_lightly(npulens_command_line)

add_subdirectory(cli)
if(NPULENS_GUI)
    add_subdirectory(gui)
endif()

add_custom_target(npulens-programs DEPENDS npulens-cli $<$<BOOL:${NPULENS_GUI}>:npulens>)
