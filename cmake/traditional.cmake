# Converts a file of Simplified Chinese to Taiwan's characters, words and quotation marks.
execute_process(COMMAND ${OPENCC} -c s2twp.json -i ${FROM} OUTPUT_VARIABLE text ENCODING UTF-8 COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "“" "「" text "${text}")
string(REPLACE "”" "」" text "${text}")
file(WRITE ${TO} "${text}")
