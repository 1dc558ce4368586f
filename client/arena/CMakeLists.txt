add_folder_library(PUBLIC admin bots runner scoring)
