#include "ui/sources/details_panel.h"

#include <fmt/core.h>

namespace ringside {

DetailsPanel::DetailsPanel() {
    setObjectName("details");
    setAccessibleName("Details");
    setReadOnly(true);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
}

void DetailsPanel::describe(const std::vector<Source>& sources) {
    constexpr std::size_t mostLines = 200;
    Names paragraphs;
    for (const Source& source : sources) {
        Names lines{source.path, countOf(source.datasets.size(), "file") + " read"};
        for (const auto& dataset : source.datasets) {
            addOnce(lines, dataset->format);
            for (const auto& [name, fact] : dataset->facts) {
                addOnce(lines, printable(fmt::format("{}: {}", name, fact)));
            }
            lines.resize(std::min(lines.size(), mostLines));
        }
        paragraphs.push_back(join(lines, "\n"));
    }
    setPlainText(QString::fromStdString(join(paragraphs, "\n\n")));
}

} // namespace ringside
