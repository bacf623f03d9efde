add_executable(npulens-cli main.cpp commands.cpp commands.h)
target_link_libraries(npulens-cli PRIVATE npulens_command_line)
