find_package(EXPAT 2.4 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive 3.4 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET GLOBAL libisal)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

ringside_library(core_base
    SOURCES
        base/allocation.cpp
        base/draft_folder.cpp
        base/files.cpp
        base/markup.cpp
        base/message.cpp
        base/numbers.cpp
        base/parallel.cpp
        base/problems.cpp
        base/strings.cpp
        base/units.cpp
        base/value.cpp
    USES Threads::Threads
    PRIVATE FastFloat::fast_float)

ringside_library(core_catalog
    SOURCES
        catalog/collectives.cpp
        catalog/data_types.cpp
        catalog/nccl.cpp
        catalog/request_errors.cpp
        catalog/strategies.cpp
        catalog/synonyms.cpp
    USES core_base)

ringside_library(core_table
    SOURCES
        table/chunk.cpp
        table/column.cpp
        table/column_builder.cpp
        table/column_search.cpp
        table/dataset.cpp
        table/field.cpp
        table/field_inference.cpp
        table/filter.cpp
        table/groups.cpp
        table/known_fields.cpp
        table/lazy_table.cpp
        table/partition.cpp
        table/representatives.cpp
        table/row_set.cpp
        table/statistics/distribution.cpp
        table/statistics/group_statistics.cpp
        table/statistics/noise.cpp
        table/statistics/sorted_groups.cpp
        table/statistics/sorting.cpp
        table/table.cpp
        table/value_numbering.cpp
        table/writers/csv_writer.cpp
        table/writers/latex_writer.cpp
        table/writers/table_writer.cpp
    USES core_catalog
    PRIVATE hwy::hwy_contrib)

ringside_library(core_io
    SOURCES
        io/input.cpp
        io/override.cpp
        io/storage/archive.cpp
        io/storage/byte_stream.cpp
        io/storage/changes.cpp
        io/storage/compression.cpp
        io/storage/database.cpp
        io/storage/file.cpp
        io/storage/globs.cpp
        io/storage/links.cpp
        io/storage/listing.cpp
        io/storage/seekable_file.cpp
        io/storage/unpacker.cpp
        io/storage/walked_folders.cpp
        io/tables/page.cpp
        io/tables/page_lines.cpp
        io/tables/parquet.cpp
        io/tables/sheet.cpp
        io/tables/workbook.cpp
        io/tables/xml.cpp
        io/text/blocks.cpp
        io/text/csv_header.cpp
        io/text/csv_records.cpp
        io/text/csv_row.cpp
        io/text/csv_table.cpp
        io/text/decimal_mark.cpp
        io/text/extra_columns.cpp
        io/text/headings.cpp
        io/text/json.cpp
        io/text/json_picker.cpp
        io/text/json_records.cpp
        io/text/line_prefix.cpp
        io/text/log_lines.cpp
        io/text/secrets.cpp
        io/text/shared_json.cpp
        io/text/table_shape.cpp
        io/text/text_stream.cpp
    USES core_table
    PRIVATE simdjson::simdjson EXPAT::EXPAT Iconv::Iconv LibArchive::LibArchive PkgConfig::ISAL SQLite::SQLite3)

ringside_library(core_formats
    SOURCES
        formats/comm/aicb_console.cpp
        formats/comm/aicb_csv.cpp
        formats/comm/aicb_epochs.cpp
        formats/comm/deepspeed_job.cpp
        formats/comm/deepspeed_json.cpp
        formats/comm/deepspeed_lines.cpp
        formats/comm/deepspeed_log.cpp
        formats/comm/deepspeed_summary.cpp
        formats/comm/nccl_choices.cpp
        formats/comm/nccl_debug.cpp
        formats/comm/nccl_inspector.cpp
        formats/comm/segments.cpp
        formats/formats.cpp
        formats/generic/exported_rows.cpp
        formats/generic/mapped_table.cpp
        formats/generic/mapping.cpp
        formats/generic/plain_table.cpp
        formats/keywords.cpp
        formats/links/gpu_topology.cpp
        formats/links/link_rows.cpp
        formats/links/nvbandwidth.cpp
        formats/links/p2p_bandwidth.cpp
        formats/open.cpp
        formats/outcome.cpp
        formats/overrides.cpp
        formats/parts.cpp
        formats/repeats.cpp
        formats/requests/aiperf_monitors.cpp
        formats/requests/aiperf_requests.cpp
        formats/requests/bench_requests.cpp
        formats/requests/request_log.cpp
        formats/resemblance.cpp
        formats/serving/aiperf_csv.cpp
        formats/serving/aiperf_phases.cpp
        formats/serving/aiperf_records.cpp
        formats/serving/aiperf_run.cpp
        formats/serving/aiperf_summary.cpp
        formats/serving/dynamo_deployment.cpp
        formats/serving/flat_record.cpp
        formats/serving/inferencemax.cpp
        formats/serving/printed/aiperf_console.cpp
        formats/serving/printed/bench_console.cpp
        formats/serving/printed/trtllm_bench.cpp
        formats/serving/reported_run.cpp
        formats/serving/serving_run.cpp
        formats/serving/sglang_serving.cpp
        formats/serving/tools/aiconfigurator_predictions.cpp
        formats/serving/tools/genai_bench.cpp
        formats/serving/tools/guidellm.cpp
        formats/serving/tools/inference_perf.cpp
        formats/serving/tools/llmperf.cpp
        formats/serving/vllm_serving.cpp
        formats/sweep/aiconfigurator_csv.cpp
        formats/sweep/flashinfer_csv.cpp
        formats/sweep/fused_benchmark.cpp
        formats/sweep/nccl_tests_json.cpp
        formats/sweep/nccl_tests_run.cpp
        formats/sweep/nccl_tests_run_text.cpp
        formats/sweep/nccl_tests_table.cpp
        formats/sweep/nccl_tests_text.cpp
        formats/sweep/osu_text.cpp
        formats/sweep/rccl_tests_records.cpp
        formats/sweep/run_folder.cpp
        formats/sweep/sglang_determinism.cpp
        formats/sweep/strategy_columns.cpp
        formats/sweep/sweep_rows.cpp
        formats/sweep/table_prose.cpp
        formats/sweep/trtllm_csv.cpp
        formats/sweep/trtllm_printed.cpp
        formats/sweep/trtllm_progress.cpp
        formats/sweep/vllm_communicators.cpp
        formats/trace/kernel_names.cpp
        formats/trace/kineto_events.cpp
        formats/trace/nsight_export.cpp
        formats/trace/nsight_summary.cpp
        formats/trace/profiler_trace.cpp
        formats/trace/recording.cpp
        formats/trace/trace_tables.cpp
        formats/trace/traced_calls.cpp
        formats/training/logged_runs.cpp
        formats/training/megatron_log.cpp
        formats/training/nemo_log.cpp
        formats/training/parallelism_table.cpp
        formats/training/torchtitan_log.cpp
        formats/training/training_header.cpp
        formats/unrecognised.cpp
    USES core_io)

ringside_library(core_chart
    SOURCES
        chart/axis.cpp
        chart/axis_editing.cpp
        chart/board.cpp
        chart/chart.cpp
        chart/editing.cpp
        chart/edits.cpp
        chart/hover_text.cpp
        chart/layer.cpp
        chart/places.cpp
        chart/polylines.cpp
        chart/series_marks.cpp
        chart/spans.cpp
        chart/style.cpp
    USES core_table)

ringside_library(core_views
    SOURCES
        views/analysis_chart.cpp
        views/charts/band.cpp
        views/charts/boxplot.cpp
        views/charts/curves.cpp
        views/charts/iterations.cpp
        views/charts/paired_rows.cpp
        views/charts/parallel.cpp
        views/charts/series_looks.cpp
        views/comm/boxplot.cpp
        views/comm/breakdown.cpp
        views/comm/call_pairs.cpp
        views/comm/call_totals.cpp
        views/comm/comm_logs.cpp
        views/comm/family.cpp
        views/comm/iterations.cpp
        views/comm/jobs.cpp
        views/comm/paired_boxplots.cpp
        views/comm/stragglers.cpp
        views/comm/what_if.cpp
        views/common/boxes.cpp
        views/common/comparison.cpp
        views/common/doubts.cpp
        views/common/metrics.cpp
        views/common/pairs.cpp
        views/common/places.cpp
        views/common/pooling.cpp
        views/common/verdict.cpp
        views/facets.cpp
        views/family.cpp
        views/generic/chart.cpp
        views/generic/chart_plan.cpp
        views/generic/columns.cpp
        views/generic/parallel.cpp
        views/generic/rows.cpp
        views/generic/summary.cpp
        views/generic/summary_chart.cpp
        views/links/fabric.cpp
        views/links/far_slower_pairs.cpp
        views/links/link_charts.cpp
        views/links/link_matrix.cpp
        views/links/link_verdict.cpp
        views/links/links.cpp
        views/links/lone_hosts.cpp
        views/links/measured_pairs.cpp
        views/links/sweep_links.cpp
        views/links/verdict_words.cpp
        views/moments.cpp
        views/option.cpp
        views/requests/causes.cpp
        views/requests/goodput.cpp
        views/requests/monitors.cpp
        views/requests/over_time.cpp
        views/requests/over_time_chart.cpp
        views/requests/request_distributions.cpp
        views/requests/request_scatter.cpp
        views/requests/request_waterfall.cpp
        views/requests/requests.cpp
        views/requests/run_details.cpp
        views/requests/windows.cpp
        views/selection.cpp
        views/serving/boxplot.cpp
        views/serving/budget.cpp
        views/serving/curves.cpp
        views/serving/family.cpp
        views/serving/frontier.cpp
        views/serving/gpu_prices.cpp
        views/serving/model_names.cpp
        views/serving/pareto.cpp
        views/serving/pareto_chart.cpp
        views/serving/paths.cpp
        views/serving/points.cpp
        views/serving/rates.cpp
        views/serving/run_doubts.cpp
        views/serving/run_settings.cpp
        views/serving/series.cpp
        views/serving/shifted_frontiers.cpp
        views/serving/workloads.cpp
        views/slices.cpp
        views/source_names.cpp
        views/stated_counts.cpp
        views/subject.cpp
        views/subject_cache.cpp
        views/sweep/assumed_drift.cpp
        views/sweep/boxplot.cpp
        views/sweep/change_map.cpp
        views/sweep/curves.cpp
        views/sweep/determinism.cpp
        views/sweep/family.cpp
        views/sweep/grid.cpp
        views/sweep/heatmap.cpp
        views/sweep/latency_curves.cpp
        views/sweep/many_runs.cpp
        views/sweep/point_chart.cpp
        views/sweep/points.cpp
        views/sweep/regret.cpp
        views/sweep/repeats.cpp
        views/sweep/strategy_map.cpp
        views/sweep/tuning/choice.cpp
        views/sweep/tuning/exclusions.cpp
        views/sweep/tuning/steady_path.cpp
        views/sweep/tuning/targets.cpp
        views/sweep/tuning/tuning.cpp
        views/trace/clock_shifts.cpp
        views/trace/drawn_events.cpp
        views/trace/job_clocks.cpp
        views/trace/joined_events.cpp
        views/trace/late_ranks.cpp
        views/trace/overlap.cpp
        views/trace/overlap_table.cpp
        views/trace/time_parts.cpp
        views/trace/timeline.cpp
        views/trace/timeline_chart.cpp
        views/trace/timeline_lanes.cpp
        views/trace/traced_changes.cpp
        views/training/iterations.cpp
        views/training/layouts.cpp
        views/training/paired_layouts.cpp
        views/training/runs.cpp
        views/training/scaling.cpp
        views/view_spec.cpp
        views/views.cpp
    USES core_chart)

ringside_library(core_workspace
    SOURCES
        workspace/exploration.cpp
        workspace/source_choice.cpp
        workspace/source_tree.cpp
        workspace/stored_document.cpp
        workspace/style_file.cpp
        workspace/workspace.cpp
        workspace/workspace_file.cpp
    USES core_formats core_views
    PRIVATE nlohmann_json::nlohmann_json)

ringside_library(core_report
    SOURCES
        report/dynamo_pareto.cpp
        report/overview.cpp
        report/provenance.cpp
        report/report.cpp
        report/trtllm_figures.cpp
    USES core_workspace)

ringside_library(core_sweep
    SOURCES
        sweep/machine/machine.cpp
        sweep/machine/nccl_settings.cpp
        sweep/machine/nccl_strategies.cpp
        sweep/machine/readiness.cpp
        sweep/machine/ready_report.cpp
        sweep/machine/stored_machine.cpp
        sweep/machine/topology.cpp
        sweep/machine/trial_result.cpp
        sweep/plan/estimate.cpp
        sweep/plan/link_plan.cpp
        sweep/plan/plan.cpp
        sweep/plan/plan_file.cpp
        sweep/plan/plan_strategies.cpp
        sweep/plan/schedule.cpp
        sweep/plan/tuning_rules.cpp
        sweep/plan/variable_axes.cpp
        sweep/run/folder_lock.cpp
        sweep/run/point.cpp
        sweep/run/run_files.cpp
        sweep/run/run_writer.cpp
        sweep/run/worker_events.cpp
    USES core_table
    PRIVATE nlohmann_json::nlohmann_json)

ringside_library(core_tuning
    SOURCES
        tuning/nccl_tuner.cpp
        tuning/plan_like_log.cpp
        tuning/size_ranges.cpp
        tuning/trtllm_table.cpp
        tuning/tuning_file.cpp
    USES core_views core_sweep)

set_source_files_properties(report/report.cpp sweep/run/run_files.cpp
    PROPERTIES COMPILE_DEFINITIONS RINGSIDE_VERSION="${PROJECT_VERSION}")
compile_by_folder(core_base core_catalog core_table core_io core_formats core_chart core_views core_workspace core_report
    core_sweep core_tuning)
optimise_at(2 core_chart core_views)
optimise_at(1 core_report core_sweep core_tuning core_workspace)
inline_freely(core_base core_catalog core_table core_io core_formats)
