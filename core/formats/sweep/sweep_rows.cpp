#include "core/formats/sweep/sweep_rows.h"

#include "core/base/numbers.h"
#include "core/catalog/collectives.h"
#include "core/catalog/data_types.h"
#include "core/catalog/statuses.h"

namespace ringside {

SweepRows::SweepRows(const Input& input)
    : m_chosenUnit(input.setting("time_unit")), m_ranksAreSet(input.setting("ranks").known()),
      m_rows(split("device collective ranks dtype fusion variant strategy placement tokens hidden bytes time_us status "
                   "reason warning",
                   ' ')) {}

void SweepRows::add(const Measurement& measurement, std::string_view unit) {
    const bool wrong = !measurement.fault.empty();
    const bool ok = !wrong && measurement.time > 0;
    const std::string_view otherwise = wrong ? status::wrong : status::skipped;
    const std::string_view dtype = canonicalDtype(measurement.dtype);
    const double timeUs =
        convertUnit(measurement.time, microsecondsPer(m_chosenUnit.known() ? m_chosenUnit.text() : unit));
    m_rows.addRow(measurement.device, canonicalCollective(measurement.collective),
                  measurement.ranks >= 1 ? measurement.ranks : unknown, dtype, measurement.fusion, measurement.variant,
                  measurement.strategy, measurement.inPlace ? "in-place" : "out-of-place", measurement.tokens,
                  measurement.hidden,
                  knownOr(measurement.bytes, measurement.tokens * measurement.hidden * dtypeBytes(dtype)),
                  measurement.time > 0 ? timeUs : unknown, ok ? status::ok : otherwise,
                  ok || wrong ? measurement.fault : "the file has no time for this point", measurement.warning);
    m_lacksRanks = m_lacksRanks || !isKnown(measurement.ranks);
    if (!measurement.warning.empty()) {
        addOnce(m_warnings, measurement.warning);
    }
}

Dataset SweepRows::finish(std::string format) {
    Table table = m_rows.finish();
    if (m_warnings.empty()) {
        table = table.select(without(table.names(), {"warning"}));
    }
    for (const std::string& warning : m_warnings) {
        m_problems.warn(warning);
    }
    if (m_lacksRanks && !m_ranksAreSet) {
        m_problems.note({"the file does not give the rank count, so bus bandwidth is unknown",
                         {Remedy::openFact("supply it", "ranks", "N")}});
    }
    return {.kind = Kind::Sweep, .format = std::move(format), .table = table, .problems = m_problems};
}

} // namespace ringside
