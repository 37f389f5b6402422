# The image that tests/m4 measures. It has the firmware's cryptography.
mdpc_emulator_image(mdpc_estimate mdpc_run_job entry.cpp job.cpp ../stm32/aes.cpp)
target_link_libraries(mdpc_estimate PRIVATE mdpc_frames mdpc_board_platform mdpc_board_crypto c_nano gcc)
