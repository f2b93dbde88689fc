find_package(QCustomPlotQt6 REQUIRED)

ringside_library(ui_plot
    SOURCES
        plot/board_figure.cpp
        plot/canvas.cpp
        plot/figure.cpp
        plot/frame.cpp
        plot/inset.cpp
        plot/interaction/axis_gesture.cpp
        plot/interaction/figure_view.cpp
        plot/interaction/hover_card.cpp
        plot/legend.cpp
        plot/lettering.cpp
        plot/marks/annotations.cpp
        plot/marks/areas.cpp
        plot/marks/cell_labels.cpp
        plot/marks/hit_test.cpp
        plot/marks/marks.cpp
        plot/marks/span_lanes.cpp
        plot/marks/thinning.cpp
        plot/palette.cpp
        plot/panel_layout.cpp
        plot/surround.cpp
        plot/theme.cpp
        plot/ticks.cpp
    USES core_views Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)

ringside_library(ui_export
    SOURCES
        export/figure_file.cpp
        export/figure_folder.cpp
        export/folder_report.cpp
        export/html_page.cpp
        export/html_report.cpp
        export/page.cpp
        export/pdf_document.cpp
        export/pdf_report.cpp
        export/png.cpp
        export/report_writer.cpp
    USES core_report ui_plot
    PRIVATE Qt6::Svg PkgConfig::ISAL)

ringside_library(ui_common
    SOURCES
        common/background_job.cpp
        common/download.cpp
        common/flow_layout.cpp
        common/form_dialog.cpp
        common/icons.cpp
        common/search.cpp
        common/widgets.cpp
        common/window_wording.cpp
    USES core_io Qt6::Widgets
    PRIVATE Qt6::Concurrent Qt6::Network Qt6::Svg)

ringside_library(ui_launcher
    SOURCES
        launcher/live_results.cpp
        launcher/machine_map.cpp
        launcher/past_runs.cpp
        launcher/plan_form.cpp
        launcher/progress_chart.cpp
        launcher/ready_panel.cpp
        launcher/sweep_page.cpp
        launcher/tick_list.cpp
    USES cli gpu_launch ui_common ui_plot
    PRIVATE Qt6::Charts)

ringside_library(ui_sources
    SOURCES
        sources/counts_dialog.cpp
        sources/details_panel.cpp
        sources/link_dialog.cpp
        sources/mapping_dialog.cpp
        sources/problems_panel.cpp
        sources/source_list.cpp
        sources/source_loader.cpp
        sources/source_opener.cpp
        sources/source_watcher.cpp
    USES core_workspace ui_common)

ringside_library(ui_explore
    SOURCES
        explore/board_view.cpp
        explore/controls/advice_bar.cpp
        explore/controls/axes_menu.cpp
        explore/controls/conditions_dialog.cpp
        explore/controls/option_bar.cpp
        explore/controls/view_controls.cpp
        explore/explorer.cpp
        explore/pane.cpp
        explore/panels/filter_bar.cpp
        explore/panels/filter_panel.cpp
        explore/panels/rows_page.cpp
        explore/panels/rows_panel.cpp
        explore/panels/rows_view.cpp
        explore/panels/table_model.cpp
        explore/shown_view.cpp
        explore/view_page.cpp
        explore/view_requests.h
    USES core_workspace ui_common ui_plot)

ringside_library(ui_editor
    SOURCES
        editor/annotation_dialog.cpp
        editor/annotation_panel.cpp
        editor/edit_panel.cpp
        editor/export_dialog.cpp
        editor/figure_editor.cpp
        editor/figure_exporter.cpp
        editor/figure_in_view.cpp
        editor/report_exporter.cpp
        editor/series_editing.cpp
        editor/series_panel.cpp
    USES cli core_tuning ui_explore ui_export)

ringside_library(ui_navigation
    SOURCES
        navigation/finding_card.cpp
        navigation/overview_page.cpp
        navigation/page_list.cpp
        navigation/page_stack.cpp
        navigation/surveyor.cpp
    USES core_report ui_explore)

ringside_library(ui_shell
    SOURCES
        shell/command_palette.cpp
        shell/flat_style.cpp
        shell/main_window.cpp
        shell/main_window_menus.cpp
        shell/preferences.cpp
        shell/welcome_page.cpp
        shell/workbench.cpp
        shell/workspace_keeper.cpp
    USES ui_editor ui_launcher ui_navigation ui_sources)

set_target_properties(ui_plot ui_launcher ui_sources ui_explore ui_editor ui_navigation ui_shell PROPERTIES AUTOMOC ON)

header_set(qt_headers
    HEADERS <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QDir> <QFileDialog> <QFormLayout> <QHeaderView>
        <QImage> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPainterPath> <QPushButton> <QTabWidget> <QTimer> <QTreeWidget>
    USES Qt6::Widgets)
precompile_with(qt_headers ui_plot ui_export ui_common ui_launcher ui_sources ui_explore ui_editor ui_navigation ui_shell)
compile_by_folder(ui_plot ui_export ui_common ui_launcher ui_sources ui_explore ui_editor ui_navigation ui_shell)
optimise_at(2 ui_plot ui_export)
optimise_at(1 ui_common ui_launcher ui_sources ui_explore ui_editor ui_navigation ui_shell)
