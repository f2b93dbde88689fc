find_package(Iconv REQUIRED)
find_package(LibArchive 3.4 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET GLOBAL libisal)
find_package(simdjson REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

ringside_library(core_data
    SOURCES
        data/allocation.cpp
        data/chunk.cpp
        data/column.cpp
        data/column_builder.cpp
        data/column_search.cpp
        data/csv_writer.cpp
        data/dataset.cpp
        data/draft_folder.cpp
        data/files.cpp
        data/filter.cpp
        data/group_statistics.cpp
        data/groups.cpp
        data/markup.cpp
        data/noise.cpp
        data/numbers.cpp
        data/parallel.cpp
        data/partition.cpp
        data/problems.cpp
        data/row_set.cpp
        data/sorted_groups.cpp
        data/sorting.cpp
        data/stand_ins.cpp
        data/statistics.cpp
        data/strings.cpp
        data/table.cpp
        data/table_writer.cpp
        data/units.cpp
        data/value.cpp
        data/value_numbering.cpp
        data/vocabulary.cpp
    USES Threads::Threads
    PRIVATE hwy::hwy_contrib)

ringside_library(core_read
    SOURCES
        read/commlog/aicb_console.cpp
        read/commlog/aicb_csv.cpp
        read/commlog/aicb_epochs.cpp
        read/commlog/deepspeed_job.cpp
        read/commlog/deepspeed_json.cpp
        read/commlog/deepspeed_lines.cpp
        read/commlog/deepspeed_log.cpp
        read/commlog/deepspeed_summary.cpp
        read/commlog/nccl_inspector.cpp
        read/commlog/profiler_trace.cpp
        read/commlog/segments.cpp
        read/commlog/trace_events.cpp
        read/formats.cpp
        read/input.cpp
        read/open.cpp
        read/outcome.cpp
        read/overrides.cpp
        read/plain/mapped_table.cpp
        read/plain/mapping.cpp
        read/plain/plain_table.cpp
        read/repeats.cpp
        read/serving/aiperf_csv.cpp
        read/serving/aiperf_records.cpp
        read/serving/aiperf_requests.cpp
        read/serving/aiperf_run.cpp
        read/serving/aiperf_summary.cpp
        read/serving/dynamo_deployment.cpp
        read/serving/flat_record.cpp
        read/serving/inferencemax.cpp
        read/serving/serving_run.cpp
        read/serving/sglang_serving.cpp
        read/serving/vllm_serving.cpp
        read/storage/archive.cpp
        read/storage/byte_stream.cpp
        read/storage/changes.cpp
        read/storage/compression.cpp
        read/storage/file.cpp
        read/storage/globs.cpp
        read/storage/links.cpp
        read/storage/listing.cpp
        read/storage/unpacker.cpp
        read/storage/walked_folders.cpp
        read/sweep/aiconfigurator_csv.cpp
        read/sweep/nccl_tests_json.cpp
        read/sweep/nccl_tests_run.cpp
        read/sweep/nccl_tests_table.cpp
        read/sweep/nccl_tests_text.cpp
        read/sweep/osu_text.cpp
        read/sweep/rccl_tests_records.cpp
        read/sweep/run_folder.cpp
        read/sweep/sglang_determinism.cpp
        read/sweep/sweep_rows.cpp
        read/sweep/trtllm_csv.cpp
        read/sweep/trtllm_progress.cpp
        read/sweep/vllm_communicators.cpp
        read/text/blocks.cpp
        read/text/csv_header.cpp
        read/text/csv_records.cpp
        read/text/csv_table.cpp
        read/text/json.cpp
        read/text/json_records.cpp
        read/text/log_lines.cpp
        read/text/secrets.cpp
        read/text/shared_json.cpp
        read/text/table_shape.cpp
        read/text/text_stream.cpp
        read/training/parallelism_table.cpp
        read/unrecognised.cpp
    USES core_data
    PRIVATE simdjson::simdjson Iconv::Iconv LibArchive::LibArchive PkgConfig::ISAL)

ringside_library(core_analysis
    SOURCES
        analysis/boxes.cpp
        analysis/boxplot.cpp
        analysis/breakdown.cpp
        analysis/budget.cpp
        analysis/call_pairs.cpp
        analysis/call_totals.cpp
        analysis/comm_logs.cpp
        analysis/compare/comm_logs.cpp
        analysis/compare/comparison.cpp
        analysis/compare/pairs.cpp
        analysis/compare/serving.cpp
        analysis/compare/sweeps.cpp
        analysis/compare/training.cpp
        analysis/compare/verdict.cpp
        analysis/determinism.cpp
        analysis/facets.cpp
        analysis/frontier.cpp
        analysis/heatmap.cpp
        analysis/iterations.cpp
        analysis/latency_curves.cpp
        analysis/metrics.cpp
        analysis/parallel_coordinates.cpp
        analysis/pareto.cpp
        analysis/regret.cpp
        analysis/selection.cpp
        analysis/serving_boxplot.cpp
        analysis/serving_curves.cpp
        analysis/serving_paths.cpp
        analysis/serving_points.cpp
        analysis/serving_series.cpp
        analysis/serving_workloads.cpp
        analysis/slices.cpp
        analysis/stated_counts.cpp
        analysis/stragglers.cpp
        analysis/strategy_map.cpp
        analysis/subject.cpp
        analysis/subject_cache.cpp
        analysis/sweep_boxplot.cpp
        analysis/sweep_curves.cpp
        analysis/sweep_points.cpp
        analysis/training_runs.cpp
        analysis/tuning/choice.cpp
        analysis/tuning/exclusions.cpp
        analysis/tuning/steady_path.cpp
        analysis/tuning/targets.cpp
        analysis/tuning/tuning.cpp
        analysis/view_spec.cpp
        analysis/views.cpp
        analysis/what_if.cpp
    USES core_data)

ringside_library(core_workspace
    SOURCES workspace/workspace.cpp workspace/workspace_file.cpp
    USES core_read core_analysis
    PRIVATE nlohmann_json::nlohmann_json)

ringside_library(core_report
    SOURCES
        report/dynamo_pareto.cpp
        report/plot_command_line.cpp
        report/provenance.cpp
        report/report.cpp
        report/trtllm_figures.cpp
    USES core_workspace)

ringside_library(core_sweep
    SOURCES
        sweep/estimate.cpp
        sweep/folder_lock.cpp
        sweep/machine.cpp
        sweep/messages.cpp
        sweep/nccl_settings.cpp
        sweep/nccl_strategies.cpp
        sweep/plan.cpp
        sweep/plan_file.cpp
        sweep/plan_strategies.cpp
        sweep/point.cpp
        sweep/readiness.cpp
        sweep/ready_report.cpp
        sweep/run_files.cpp
        sweep/run_writer.cpp
        sweep/schedule.cpp
        sweep/stored_machine.cpp
        sweep/sweep_command_line.cpp
        sweep/topology.cpp
        sweep/trial_result.cpp
        sweep/tuning_rules.cpp
        sweep/variable_axes.cpp
    USES core_data
    PRIVATE nlohmann_json::nlohmann_json)

ringside_library(core_tuning
    SOURCES
        tuning/nccl_tuner.cpp
        tuning/plan_like_log.cpp
        tuning/size_ranges.cpp
        tuning/trtllm_table.cpp
        tuning/tuning_file.cpp
    USES core_analysis core_sweep)

set_source_files_properties(report/report.cpp sweep/run_files.cpp
    PROPERTIES COMPILE_DEFINITIONS RINGSIDE_VERSION="${PROJECT_VERSION}")
