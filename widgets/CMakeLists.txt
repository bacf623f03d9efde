file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(npulens_widgets STATIC ${sources})
set_target_properties(npulens_widgets PROPERTIES AUTOMOC ON)
npulens_compile_by_folder(npulens_widgets)
npulens_optimise_lightly(npulens_widgets widgets/shell widgets/pages/advice widgets/pages/compare widgets/pages/overview
                         widgets/pages/query widgets/pages/rules widgets/pages/runs)
target_link_libraries(npulens_widgets PUBLIC npulens_core Qt6::Widgets PRIVATE QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(npulens_widgets PRIVATE ${NPULENS_CORE_HEADERS} <QAction> <QApplication> <QBoxLayout> <QComboBox>
                          <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTableView> <QTextBrowser> <QTreeView>)

if(TARGET Qt6::DBus AND UNIX AND NOT APPLE)
    target_link_libraries(npulens_widgets PUBLIC Qt6::DBus)
endif()

qt_add_resources(npulens_widgets icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/icons/npulens.png)
