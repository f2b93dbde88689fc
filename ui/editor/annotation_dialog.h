#pragma once

#include "core/chart/chart.h"

namespace ringside {

class Explorer;
class Pane;

// Each opens a dialog that starts from the given annotation. It replaces the one at `place` among the pane's edits, or
// else is added.

void askForRule(Explorer& explorer, Pane& pane, const Rule& rule, std::optional<std::size_t> place = {});
void askForCallout(Explorer& explorer, Pane& pane, const Callout& callout, std::optional<std::size_t> place = {});

/// What a rule or a callout takes as its panel. Empty where the chart has only one.
std::string panelNameOf(const Chart& chart, std::size_t panel);

} // namespace ringside
