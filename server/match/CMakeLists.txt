add_folder_library(PUBLIC room accounts scoring strategies)
