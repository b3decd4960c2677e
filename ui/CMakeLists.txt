find_package(PNG REQUIRED)

add_library(ui STATIC)
jitlens_add_folders(ui . ../include/jitlens/ui)
set_target_properties(ui PROPERTIES AUTOMOC ON)
target_include_directories(ui PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(ui PUBLIC model Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg Qt6::Concurrent PNG::PNG)
target_precompile_headers(ui PRIVATE ${JITLENS_STANDARD_HEADERS} <absl/container/flat_hash_map.h>
  <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QHeaderView> <QLabel> <QMenu> <QMouseEvent>
  <QPainter> <QSettings> <QSplitter> <QStyledItemDelegate> <QTabWidget> <QTreeView> <QWidget>)
