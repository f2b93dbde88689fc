// Any table of training runs with parallelism degrees under their usual names: nanotron's, bench_cluster's, a paper's.

#include "core/formats/training/parallelism_table.h"

#include "core/catalog/statuses.h"
#include "core/formats/formats.h"
#include "core/formats/outcome.h"
#include "core/formats/training/training_header.h"
#include "core/io/text/csv_table.h"
#include "core/table/filter.h"

#include <algorithm>
#include <cctype>

namespace ringside {
namespace {

bool hasTwoDegrees(const CsvHeader& candidate) {
    // Every line near the top of every file is tried, so most are turned away by their letters.
    const auto mayBeDegree = [](const std::string& name) {
        const std::string key = keyOf(name);
        return key.starts_with("tp") || key.starts_with("pp") || contains(key, "parallel");
    };
    if (std::ranges::none_of(candidate.names(), mayBeDegree)) {
        return false;
    }
    const CsvHeader header = withTrainingNames(candidate);
    return header.has({"dp", "fsdp"}) ? header.has({"tp", "pp"}) : header.has({"tp"}) && header.has({"pp"});
}

/// Its early versions write no degrees.
bool isNanotronHeader(const CsvHeader& header) {
    return header.has({"jobid"}) && header.has({"batchaccum"}) && header.has({"mtflops"}) && header.has({"toksgpu"});
}

double wholeOrUnknown(double number) {
    return number >= 1 && number == std::floor(number) ? number : unknown;
}

/// A run's degrees and batch, with what follows from the others filled in.
struct Layout {
    double gpus = unknown;
    double dp = unknown;
    double tp = unknown;
    double pp = unknown;
    double cp = unknown;
    double mbs = unknown;
    double gradacc = unknown;
    double seqLen = unknown;
    double samples = unknown;
};

struct Converter {
    CsvColumn model, billions, hidden, layers, status;
    CsvColumn nodes, gpus, dp, fsdp, tp, pp, cp, mbs, gradacc, zeroStage, seqLen, globalBatch;
    CsvColumn tokensPerGpu, stepMs, stepSeconds, mfu, tflops, memory;
    double gibPerMemoryUnit = 1;
    /// What the user has set.
    Layout chosen;
    double msPerStepUnit = 1;
    /// nanotron appends rows under the header of whichever version made the file, and always fills them.
    CsvColumn lastWritten = noColumn;

    // Columns that only inform ours are not claimed, so they stay in the table under their own names.
    explicit Converter(CsvHeader& header)
        : model(header.claim({"model", "modelname", "modelsize", "size"})),
          billions(header.column({"numparams", "parametersbillion", "paramsb"})), hidden(header.column({"hiddensize"})),
          layers(header.column({"numlayers", "layers"})), status(header.claim({"status"})),
          nodes(header.claim({"nodes"})), gpus(header.claim({"gpus"})), dp(header.claim({"dp"})),
          fsdp(header.column({"fsdp"})), tp(header.claim({"tp"})), pp(header.claim({"pp"})), cp(header.claim({"cp"})),
          mbs(header.claim({"mbs"})), gradacc(header.claim({"gradacc"})),
          zeroStage(header.claim({"zerostage", "zero"})), seqLen(header.claim({"seqlen"})),
          globalBatch(header.column({"globalbatch"})), tokensPerGpu(header.claim({"toksgpu"})),
          stepMs(header.claim({"stepms"})), stepSeconds(header.claim({"steps"})), mfu(header.claim({"mfu"})),
          tflops(header.column({"tflopsgpu"})), memory(header.column({"memorygib"})) {
        status = status == noColumn ? statusColumnOf(header) : status;
        if (memory != noColumn && hasAny(wordsIn(header.names()[memory]), {"mb", "mib"})) {
            gibPerMemoryUnit = 1.0 / 1024;
        }
    }

    bool hasResults() const { return std::min({tokensPerGpu, stepMs, stepSeconds, mfu, tflops}) != noColumn; }

    /// nanotron's "Total Params" changes with the layout, so it cannot name the model.
    std::string modelOf(const CsvRow& row) const {
        if (!row.text(model).empty()) {
            return std::string(row.text(model));
        }
        if (const Value size = row.value(billions); size.known()) {
            return size.toString() + (size.number() < 1e5 ? "B" : "");
        }
        return row.value(hidden).known() && row.value(layers).known()
                   ? fmt::format("hidden {}, {} layers", row.value(hidden).toString(), row.value(layers).toString())
                   : "";
    }

    Layout layoutOf(const CsvRow& row) const {
        const auto count = [&row](CsvColumn column) { return row.orUnknown([&] { return row.length(column); }); };
        // DeepSpeed writes 0 for no pipeline.
        Layout layout{.tp = knownOr(chosen.tp, row.positiveCount(tp)),
                      .pp = knownOr(chosen.pp, row.text(pp) == "0" ? 1 : row.positiveCount(pp)),
                      .cp = count(cp),
                      .mbs = knownOr(chosen.mbs, count(mbs)),
                      .gradacc = knownOr(chosen.gradacc, count(gradacc)),
                      .seqLen = knownOr(chosen.seqLen, count(seqLen))};
        // A batch too large to be samples is in tokens.
        constexpr double mostSamples = 131072;
        const double batch = count(globalBatch);
        const double statedSamples = batch > mostSamples ? wholeOrUnknown(batch / layout.seqLen) : batch;
        const double statedGpus = knownOr(chosen.gpus, positiveOrUnknown(count(gpus)));
        const double perReplica =
            knownOr(layout.tp, 1) * knownOr(layout.pp, 1) * knownOr(positiveOrUnknown(layout.cp), 1);
        const double typedDp = knownOr(chosen.dp, row.positiveCount(dp));
        // Some tables count the shards among the replicas, and then the GPU count shows it.
        const double shards =
            typedDp * perReplica == statedGpus ? 1 : knownOr(wholeOrUnknown(row.value(fsdp).number()), 1);

        double replicas = wholeOrUnknown(statedSamples / (layout.mbs * layout.gradacc));
        layout.gpus = statedGpus;
        if (std::min({dp, tp, pp}) != noColumn) {
            replicas = knownOr(knownOr(typedDp * shards, wholeOrUnknown(statedGpus / perReplica)),
                               shards > 1 ? shards : unknown);
            layout.gpus = knownOr(statedGpus, replicas * perReplica);
            if (statedGpus < knownOr(replicas, 1) * perReplica ||
                (statedGpus > replicas * perReplica && tp != noColumn && pp != noColumn)) {
                row.warn("a GPU count is not the product of its row's degrees; the count is used as it stands");
            }
        }
        layout.dp = knownOr(typedDp, wholeOrUnknown(replicas / shards));
        // The product comes first: one producer writes its global batch in tokens on failed rows, and in samples on
        // others.
        layout.samples = knownOr(replicas * layout.mbs * layout.gradacc, statedSamples);
        if (statedSamples > 0 && layout.samples != statedSamples && layout.samples * layout.seqLen != batch) {
            row.warn("a global batch is not the product of its row's replicas, micro-batch and accumulation; the "
                     "product is used");
        }
        layout.gradacc = knownOr(layout.gradacc, wholeOrUnknown(layout.samples / (replicas * layout.mbs)));
        return layout;
    }

    double memoryGibOf(const CsvRow& row) const {
        constexpr double bytesPerGib = 1U << 30U;
        const std::string_view cell = row.text(memory);
        const bool hasUnit =
            !cell.empty() && isDigit(cell.front()) && std::isalpha(static_cast<unsigned char>(cell.back())) != 0;
        return hasUnit ? std::round(row.size(memory) / bytesPerGib * 1e6) / 1e6 : row.number(memory) * gibPerMemoryUnit;
    }

    double utilisationOf(const CsvRow& row, std::vector<Marker>& markers) const {
        const double utilisation = row.number(mfu, {"%"});
        if (utilisation > 100) {
            row.reject(mfu, "is over 100 %");
        }
        if (contains(row.text(mfu), "%")) {
            markers.emplace_back();
        }
        return utilisation;
    }

    /// A marker says that a utilisation was written with its percent sign.
    void operator()(const CsvRow& row, TableBuilder& out, std::vector<Marker>& markers) const {
        if (lastWritten != noColumn && !row.reaches(lastWritten)) {
            throw BadRow(
                "it has fewer cells than the header, so another version of nanotron wrote it, in another order");
        }
        const Layout layout = layoutOf(row);
        const double batchTokens = layout.samples * layout.seqLen;

        std::string_view written = row.text(status);
        const auto resultIn = [&](CsvColumn column, const auto& read) {
            const bool failed = namesFailure(row.text(column));
            written = failed ? row.text(column) : written;
            return failed ? unknown : positiveOrUnknown(row.orUnknown(read));
        };
        const double memoryGib = resultIn(memory, [&] { return memoryGibOf(row); });
        const double statedMs =
            knownOr(resultIn(stepMs, [&] { return convertUnit(row.number(stepMs, {"ms"}), msPerStepUnit); }),
                    resultIn(stepSeconds, [&] { return convertUnit(row.number(stepSeconds, {"sec", "s"}), 1000); }));
        const double impliedRate = batchTokens / (statedMs / 1000) / layout.gpus;
        const double rate =
            knownOr(resultIn(tokensPerGpu, [&] { return row.abbreviated(tokensPerGpu, 1000); }), impliedRate);
        const double utilisation = resultIn(mfu, [&] { return utilisationOf(row, markers); });
        const double flops = resultIn(tflops, [&] { return row.number(tflops); });
        if (std::abs(std::log(rate / impliedRate)) > std::log(1.25)) {
            row.warn("a rate per GPU differs by over 25 % from what its row's batch, step time and GPU count give");
        }

        const RowOutcome outcome =
            outcomeOf(row, written, isKnown(rate) || isKnown(statedMs) || isKnown(utilisation) || isKnown(flops));
        const auto ifOk = [&outcome](double number) { return outcome.status == status::ok ? number : unknown; };
        const auto count = [&row](CsvColumn column) { return row.orUnknown([&] { return row.count(column); }); };
        out.addRow(modelOf(row), count(nodes), layout.gpus, layout.dp, layout.tp, layout.pp, layout.mbs, layout.gradacc,
                   count(zeroStage), layout.seqLen, batchTokens, ifOk(rate),
                   ifOk(knownOr(statedMs, batchTokens / (rate * layout.gpus) * 1000)), ifOk(utilisation), memoryGib,
                   outcome.status, outcome.reason, layout.cp, layout.samples, ifOk(flops));
    }
};

/// People write an MFU of 52 % as 0.52 too.
void turnFractionsToPercent(Table& runs, Problems& problems) {
    const Column mfu = runs["mfu"];
    const Rows stated = Filter::parse("mfu>0").apply(runs, runs.allRows());
    // Where the compute is stated, the peak that a percentage implies shows whether it can be one.
    constexpr double mostPeakTflops = 6000;
    const auto mayBePercent = [&](Row row) {
        return mfu.number(row) > 1 || 100 * runs["tflops_gpu"].number(row) / mfu.number(row) < mostPeakTflops;
    };
    if (stated.empty() || std::ranges::any_of(stated, mayBePercent)) {
        return;
    }
    runs.set("mfu", computeColumn(runs.rowCount(), [&mfu](Row row) { return convertUnit(mfu.number(row), 100); }));
    problems.note("no MFU is over 1, so they are read as fractions and given in percent");
}

} // namespace

std::optional<Dataset> readTrainingRuns(const Input& input, CsvHeader header, double msPerStepUnit) {
    const bool isNanotron = isNanotronHeader(header);
    header = withTrainingNames(std::move(header));
    Converter convert(header);
    const auto set = [&input](const char* name) { return input.setting(name).number(); };
    convert.chosen = {.gpus = set("gpus"),
                      .dp = set("dp"),
                      .tp = set("tp"),
                      .pp = set("pp"),
                      .mbs = set("mbs"),
                      .gradacc = set("gradacc"),
                      .seqLen = set("seq_len")};
    convert.msPerStepUnit = msPerStepUnit;
    if (isNanotron && !header.has({"status"})) {
        convert.lastWritten = header.names().size() - 1;
    }
    if (!convert.hasResults()) {
        return std::nullopt;
    }
    const Names columns = split(
        "model nodes gpus dp tp pp mbs gradacc zero_stage seq_len global_batch_tokens tok_s_gpu step_ms mfu memory_gib "
        "status reason cp global_batch tflops_gpu",
        ' ');
    Parsed parsed = readCsvTable(input, header, Kind::Training, columns, convert);
    if (parsed.markers.empty() && parsed.table.rowCount() > 0) {
        turnFractionsToPercent(parsed.table, parsed.problems);
    }
    if (convert.gradacc == noColumn && parsed.table.rowCount() > 0 &&
        !Filter::parse("global_batch>=32768").apply(parsed.table, parsed.table.allRows()).empty()) {
        parsed.problems.warn(
            "a global batch of 32,768 or more is read as samples; if it is in tokens, the rates are too high");
    }
    return Dataset{
        .kind = Kind::Training, .format = "parallelism table", .table = parsed.table, .problems = parsed.problems};
}

std::optional<Dataset> readParallelismTable(const Input& input) {
    const std::optional<CsvHeader> header = CsvHeader::find(
        input, [](const CsvHeader& candidate) { return hasTwoDegrees(candidate) || isNanotronHeader(candidate); });
    if (!header) {
        return std::nullopt;
    }
    if (std::optional<Dataset> runs = readTrainingRuns(input, *header)) {
        return runs;
    }
    const std::string cause = "the table has parallelism degrees but no result column, such as tok/s/gpu, mfu, TFLOPs "
                              "or 'iteration time (ms)'";
    std::optional<Dataset> rows = readPlainTable(input);
    if (!rows) {
        throw Error("{}", cause);
    }
    rows->problems.warn(cause);
    return rows;
}

} // namespace ringside
