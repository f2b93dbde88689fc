#include "ui/plot/scenes/comparison_scenes.h"

#include "core/views/common/comparison.h"

namespace ringside {

Scene comparisonScene(const ViewResult& result, const ViewSpec& spec) {
    if (spec.kind == Kind::Sweep) {
        return changeMapScene(result);
    }
    return spec.kind == Kind::Serving ? shiftedFrontiersScene(result, spec) : pairedRowsScene(result, spec);
}

QStringList describeChange(const ViewResult& result, const Names& naming, std::size_t row) {
    const Table& table = result.table;
    HoverText text(describeRow({}, table, static_cast<Row>(row), unionOf({"label"}, naming)));
    text.add("Measure", result.yTitle)
        .add("Baseline", table["baseline"].at(row))
        .add("Candidate", table["candidate"].at(row));
    if (const double percent = table["change_pct"].number(row); isKnown(percent)) {
        text.add("Change", formatChange(percent));
    }
    if (const double noise = table["noise_pct"].number(row); isKnown(noise)) {
        text.add("Noise", formatPercent(noise) + " (" + table["noise_from"].at(row).text() + ")");
    }
    return text.add("Verdict", table["verdict"].at(row)).add("Remark", table["remark"].at(row)).lines();
}

QColor verdictColour(std::string_view verdict) {
    if (verdict == "worse") {
        return colours().vermilion;
    }
    return verdict == "better" ? colours().blue : colours().ink;
}

} // namespace ringside
