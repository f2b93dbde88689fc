// Every format, in the order in which they are tried. Each has its reader in a file of its own.
//
// FORMAT(name, reader): the reader gives nothing unless it recognises the file.
// LOG_FORMAT(name, phrase, reader): printed output can stand anywhere in a job's log, so it is chosen by a phrase that
// only its program prints.
// BINARY_FORMAT(reader): as a FORMAT, for files that are not text.

FORMAT("mapped", readMappedTable)
FORMAT("run", readRunFolder)
FORMAT("exported-rows", readExportedRows)
FORMAT("aiperf-records", readAiperfRecords)
FORMAT("aiperf", readAiperfSummary)
FORMAT("sglang", readSglangServing)
FORMAT("vllm", readVllmServing)
FORMAT("inferencemax", readInferenceMax)
FORMAT("guidellm", readGuideLlm)
FORMAT("inference-perf", readInferencePerf)
FORMAT("llmperf", readLlmPerf)
FORMAT("genai-bench", readGenAiBench)
FORMAT("profiler-trace", readProfilerTrace)
FORMAT("nccl-inspector", readNcclInspector)
FORMAT("deepspeed-json", readDeepSpeedJson)
FORMAT("nccl-tests-json", readNcclTestsJson)
FORMAT("nvbandwidth-json", readNvbandwidthJson)
FORMAT("vllm-communicators-json", readVllmCommunicatorJson)
FORMAT("trtllm", readTrtllmCsv)
FORMAT("flashinfer", readFlashInferCsv)
FORMAT("aiconfigurator", readAiconfiguratorCsv)
FORMAT("aiconfigurator-predictions", readAiconfiguratorPredictions)
FORMAT("rccl-tests-records", readRcclTestsRecords)
FORMAT("aicb", readAicbCsv)
FORMAT("aiperf-csv", readAiperfCsv)
FORMAT("nsight-summary", readNsightSummary)
BINARY_FORMAT(readNsightExport)
// A job log may print a table of its settings, so logs come before the loosest table formats.
ALL_LOG_FORMATS
FORMAT("nccl-tests-rows", readNcclTestsRows)
FORMAT("nccl-debug", readNcclDebug)
FORMAT("parallelism", readParallelismTable)
FORMAT("strategy-columns", readStrategyColumns)
FORMAT("plain", readPlainTable)

// A log that has the output of several programs is read as the first of them here.
LOG_FORMAT("aicb-console", "| comm group:", readAicbConsole)
LOG_FORMAT("deepspeed", deepspeed::callTag, readDeepSpeedLog)
LOG_FORMAT("nccl-tests", " minBytes ", readNcclTestsText)
LOG_FORMAT("nccl-tests", "  (elements)  ", readNcclTestsText)
LOG_FORMAT("osu", "# OSU ", readOsuText)
LOG_FORMAT("sglang-determinism", "ms, Deterministic: ", readSglangDeterminism)
LOG_FORMAT("trtllm-progress", ", time (us): ", readTrtllmProgress)
LOG_FORMAT("vllm-communicators", "Device Communicator Benchmark Results", readVllmCommunicatorText)
LOG_FORMAT("vllm-communicators", "Best (Speedup vs ", readVllmCommunicatorText)
LOG_FORMAT("trtllm-printed", "algbw = size / time (GB/s)", readTrtllmPrinted)
LOG_FORMAT("fused-benchmark", "Fused Collective Operations Benchmark Results", readFusedBenchmark)
LOG_FORMAT("fused-benchmark", " MB)\ndtype=", readFusedBenchmark)
LOG_FORMAT("deepspeed-summary", deepspeed::summaryTag, readDeepSpeedSummary)
LOG_FORMAT("bench-console", " Serving Benchmark Result ", readBenchConsole)
LOG_FORMAT("aiperf-console", "erf | LLM Metrics", readAiperfConsole)
LOG_FORMAT("trtllm-bench", "= PERFORMANCE OVERVIEW", readTrtllmBench)
LOG_FORMAT("nvbandwidth", "> GPU(column) ", readNvbandwidthText)
LOG_FORMAT("nvbandwidth", "- GPU(column) ", readNvbandwidthText)
LOG_FORMAT("p2p-bandwidth", "directional P2P=", readP2pBandwidth)
LOG_FORMAT("p2p-bandwidth", "abled Latency ", readP2pBandwidth)
LOG_FORMAT("megatron", "| elapsed time per iteration (ms):", readMegatronLog)
LOG_FORMAT("torchtitan", "%)  tps: ", readTorchtitanLog)
LOG_FORMAT("torchtitan", "\x1b[34mtps: ", readTorchtitanLog)
LOG_FORMAT("nemo", " train_step_timing in s", readNemoLog)
LOG_FORMAT("topology", "CPU Affinity", readGpuTopology)

#undef FORMAT
#undef LOG_FORMAT
#undef BINARY_FORMAT
#undef ALL_LOG_FORMATS
