add_folder_library(PUBLIC arena grade)
