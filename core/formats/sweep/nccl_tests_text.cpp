// What nccl-tests and rccl-tests print, from 2017 on: any number of runs, among other output.

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/catalog/nccl.h"
#include "core/formats/formats.h"
#include "core/formats/sweep/nccl_tests_table.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace ringside {
namespace {

using namespace nccl_tests;

constexpr std::size_t npos = std::string_view::npos;

/// The text before NCCL's "host:pid:tid [device] … NCCL INFO …", which is glued on with no space.
std::string_view beforeDebugText(std::string_view line, const Names& hosts) {
    const std::size_t debug = std::min({line.find(" NCCL INFO "), line.find(" NCCL WARN "), line.find(" NCCL TRACE ")});
    if (debug == npos) {
        return line;
    }
    const std::string_view front = line.substr(0, std::min(line.rfind(" [", debug), debug));
    const std::size_t lastWord = front.rfind(' ') + 1;
    const std::string_view glued = front.substr(0, front.find(':', lastWord));
    std::size_t hostLength = 0;
    for (const std::string& host : hosts) {
        hostLength = glued.ends_with(host) ? std::max(hostLength, host.size()) : hostLength;
    }
    if (hostLength > 0 || lastWord == 0) {
        return glued.substr(0, hostLength > 0 ? glued.size() - hostLength : 0);
    }
    // A host that no device line names is taken to start where the last cell stops being a number.
    return glued.substr(lastWord).starts_with("N/A")
               ? glued.substr(0, lastWord + 3)
               : glued.substr(0, glued.find_first_not_of("-0123456789", lastWord));
}

/// The lines of one run.
class RunText {
public:
    explicit RunText(SweepRows& rows) : m_rows(rows), m_table(m_run, rows.problems()) {}

    Run& run() { return m_run; }

    void addLine(const LogLine& line) {
        if (contains(line.text, " set by environment to ")) {
            addVariable(wordsOf(line.text));
        }
        const std::string_view text = beforeDebugText(line.text, m_run.hosts);
        const Words words = wordsOf(text);
        if (isParameterLine(text)) {
            m_ranksPerProcess = numberAfter(text, "nThread") * numberAfter(text, "nGpus");
            if (numberAfter(text, "graph:") > 0) {
                addOnce(m_run.settings, "CUDA graphs");
            }
            if (const double grouped = numberAfter(text, "agg iters:"); grouped > 1) {
                addOnce(m_run.settings, fmt::format("groups of {}", grouped));
            }
        } else if (words.size() > 2 && words[0] == "#" && words[1] == "Rank") {
            addDevice(text, words);
        } else if (contains(text, "Out of bounds values")) {
            m_table.endRow();
            m_passed = !contains(text, "FAILED");
        } else {
            m_table.addLine(words, line.number);
        }
    }

    static bool isParameterLine(std::string_view text) {
        return contains(text, "nThread ") && contains(text, " minBytes ");
    }

    void finish() {
        m_table.endRow();
        if (!m_ranksByGroup.empty()) {
            // One process's list of devices is cut off at 2 KiB.
            m_run.ranks = m_listIsCut && m_ranksByGroup.size() == 1
                              ? static_cast<double>(m_processes.size()) * m_ranksPerProcess
                              : static_cast<double>(m_ranksByGroup.begin()->second.size());
        }
        if (m_ranksByGroup.size() > 1) {
            m_run.settings.push_back(fmt::format("{} communicators at once", m_ranksByGroup.size()));
        }
        if (!m_passed.value_or(false)) {
            m_table.markLargeErrors();
        }
        if (m_passed == false && std::ranges::all_of(m_run.results, &std::string::empty, &Result::fault)) {
            m_rows.problems().warn("a run ends with FAILED, though none of its rows shows a wrong result");
        }
        addRun(m_run, m_rows);
    }

private:
    void addVariable(const Words& words) {
        // "… NCCL_ALGO set by environment to Ring", with a full stop if the value is a number.
        if (words.size() > 5 && isOneOf(words[words.size() - 6], ncclTuningVariables())) {
            const std::string_view value = words.back();
            addOnce(m_run.settings,
                    fmt::format("{}={}", words[words.size() - 6], value.substr(0, value.find_last_not_of('.') + 1)));
        }
    }

    void addDevice(std::string_view text, const Words& words) {
        m_listIsCut = m_listIsCut || text.ends_with("...");
        const auto on = std::ranges::find(words, "on");
        const std::size_t name = text.find("] ");
        if (text.ends_with("...") || name == npos || words.end() - on < 2) {
            return;
        }
        addOnce(m_run.hosts, on[1]);
        addOnce(m_run.devices, trim(text.substr(name + 2)));
        m_ranksByGroup[knownOr(numberAfter(text, " Group "), 0)].emplace(words[2]);
        m_processes.insert(fmt::format("{} {}", on[1], numberAfter(text, " Pid ")));
    }

    SweepRows& m_rows;
    Run m_run;
    ResultTable m_table;
    std::map<double, std::set<std::string>> m_ranksByGroup;
    std::set<std::string> m_processes;
    double m_ranksPerProcess = unknown;
    bool m_listIsCut = false;
    std::optional<bool> m_passed;
};

class Runs {
public:
    explicit Runs(const Input& input) : m_rows(input) {}

    void addLine(const LogLine& line) {
        const std::string_view text = line.text;
        if (text.starts_with("rccl-tests") || text.starts_with("# rccl-tests")) {
            m_library = "RCCL";
        } else if (const std::string_view program = fieldAfter(text, "Collective test starting:"); !program.empty()) {
            m_nextCollective = collectiveOfProgram(program);
        } else if (const double version = numberAfter(text, "nccl-library="); isKnown(version)) {
            addOnce(m_versions, ncclVersionOf(version));
        } else if (contains(text, "Test NCCL failure") || contains(text, "Test CUDA failure")) {
            m_failure = fmt::format("a run failed: {}", printable(text.substr(text.find("Test "), 200)));
            m_rows.problems().warn(m_failure, line.number);
        } else if (contains(text, "Reducing maxBytes")) {
            m_rows.problems().note("a run stops short of its largest size, for lack of memory", line.number);
        } else {
            if (RunText::isParameterLine(text)) {
                endRun();
                m_run->run().collective = std::exchange(m_nextCollective, {});
            }
            m_run->addLine(line);
        }
    }

    Dataset finish() {
        endRun();
        if (m_rows.count() == 0 && !m_failure.empty()) {
            throw Error("nccl-tests output with no measurements, because {}", m_failure);
        }
        Dataset sweep = m_rows.finish(m_library == "RCCL" ? "rccl-tests output" : "nccl-tests output");
        if (!m_versions.empty()) {
            sweep.facts.emplace_back("nccl", join(m_versions, ", "));
        }
        return sweep;
    }

private:
    void endRun() {
        m_run->run().library = m_library;
        m_run->finish();
        m_run = std::make_unique<RunText>(m_rows);
    }

    SweepRows m_rows;
    std::unique_ptr<RunText> m_run = std::make_unique<RunText>(m_rows);
    std::string m_library = "NCCL";
    std::string m_nextCollective;
    std::string m_failure;
    Names m_versions;
};

} // namespace

Dataset readNcclTestsText(const Input& input) {
    Runs runs(input);
    forEachLogLine(input, [&runs](const LogLine& line) { runs.addLine(line); });
    return runs.finish();
}

} // namespace ringside
