find_package(QCustomPlotQt6 REQUIRED)

ringside_library(ui_figures
    SOURCES
        figures/axis_gesture.cpp
        figures/canvas.cpp
        figures/cell_labels.cpp
        figures/figure.cpp
        figures/figure_view.cpp
        figures/frame.cpp
        figures/hit_test.cpp
        figures/hover_card.cpp
        figures/inset.cpp
        figures/line_chart.cpp
        figures/marks.cpp
        figures/panel_layout.cpp
        figures/style.cpp
        figures/surround.cpp
        figures/theme.cpp
        figures/thinning.cpp
        figures/ticks.cpp
        figures/scenes/boxplot_scene.cpp
        figures/scenes/breakdown_scene.cpp
        figures/scenes/change_map_scene.cpp
        figures/scenes/comparison_scenes.cpp
        figures/scenes/curves_scene.cpp
        figures/scenes/determinism_scene.cpp
        figures/scenes/heatmap_scene.cpp
        figures/scenes/iterations_scene.cpp
        figures/scenes/paired_rows_scene.cpp
        figures/scenes/parallel_scene.cpp
        figures/scenes/pareto_scene.cpp
        figures/scenes/point_scene.cpp
        figures/scenes/regret_scene.cpp
        figures/scenes/scenes.cpp
        figures/scenes/series_looks.cpp
        figures/scenes/shifted_frontiers_scene.cpp
        figures/scenes/stragglers_scene.cpp
        figures/scenes/strategy_map_scene.cpp
        figures/scenes/sweep_grid.cpp
        figures/scenes/tuning_scene.cpp
        figures/scenes/what_if_scene.cpp
    USES core_analysis Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Charts Qt6::PrintSupport)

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
        export/printed_scene.cpp
        export/report_writer.cpp
    USES core_report ui_figures
    PRIVATE Qt6::Svg PkgConfig::ISAL)

ringside_library(ui_common
    SOURCES common/background_job.cpp common/download.cpp common/widgets.cpp
    USES core_data Qt6::Widgets
    PRIVATE Qt6::Concurrent Qt6::Network)

ringside_library(ui_launcher
    SOURCES
        launcher/live_results.cpp
        launcher/past_runs.cpp
        launcher/plan_form.cpp
        launcher/ready_panel.cpp
        launcher/sweep_page.cpp
    USES core_read gpu_launch ui_common ui_figures)

ringside_library(ui_workbench
    SOURCES
        workbench/axes_menu.cpp
        workbench/command_palette.cpp
        workbench/counts_dialog.cpp
        workbench/details_panel.cpp
        workbench/explorer.cpp
        workbench/export_dialog.cpp
        workbench/figure_exporter.cpp
        workbench/filter_bar.cpp
        workbench/filter_panel.cpp
        workbench/form_dialog.cpp
        workbench/link_dialog.cpp
        workbench/main_window.cpp
        workbench/main_window_menus.cpp
        workbench/mapping_dialog.cpp
        workbench/option_bar.cpp
        workbench/preferences.cpp
        workbench/problems_panel.cpp
        workbench/report_exporter.cpp
        workbench/rows_page.cpp
        workbench/rows_panel.cpp
        workbench/rows_view.cpp
        workbench/shown_view.cpp
        workbench/source_list.cpp
        workbench/source_loader.cpp
        workbench/source_opener.cpp
        workbench/source_watcher.cpp
        workbench/table_model.cpp
        workbench/view_page.cpp
        workbench/view_tabs.cpp
        workbench/welcome_page.cpp
        workbench/workspace_keeper.cpp
    USES core_tuning core_workspace ui_export ui_launcher)

set_target_properties(ui_figures ui_launcher ui_workbench PROPERTIES AUTOMOC ON)
