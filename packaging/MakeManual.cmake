# Writes a man page: INPUT, with the program's own --help, and that of each command, in place of @HELP@.
# With man's own indentation, the help then fits a terminal of 80 columns.
set(ENV{COLUMNS} 72)

function(append_help)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --lang en --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(STRIP "${text}" text)
    string(REPLACE "-" "\\-" escaped "${text}")
    if(ARGN)
        list(JOIN ARGN " " title)
        string(APPEND HELP ".SS \"${title}\"\n")
    endif()
    string(APPEND HELP ".nf\n${escaped}\n.fi\n")

    string(REGEX MATCH "\nCommands:(\n  [^\n]+)+" commands "${text}")
    string(REGEX MATCHALL "\n  [a-z]+" commands "${commands}")
    foreach(command IN LISTS commands)
        string(STRIP ${command} command)
        append_help(${ARGN} ${command})
    endforeach()
    set(HELP "${HELP}" PARENT_SCOPE)
endfunction()

append_help()
string(STRIP "${HELP}" HELP)
configure_file(${INPUT} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
