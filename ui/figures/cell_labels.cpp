#include "ui/figures/cell_labels.h"

#include "ui/figures/style.h"

#include <QPainter>

#include <algorithm>

namespace ringside {
namespace {

constexpr int smallestTextSize = 8;

struct LabelledCell {
    const Box* box;
    QRectF rect;

    const QString& text(qsizetype form) const { return box->labels[std::min(form, box->labels.size() - 1)]; }

    bool fits(const QFont& font, qsizetype form) const {
        const QSizeF size = textSize(font, text(form));
        return size.width() + 1 <= rect.width() && size.height() <= rect.height();
    }
};

/// Those that the zoom cuts are passed over.
std::vector<LabelledCell> wholeCells(const std::vector<Panel>& panels, const std::vector<Frame>& frames) {
    std::vector<LabelledCell> cells;
    for (std::size_t at = 0; at < panels.size(); ++at) {
        const Frame& frame = frames[at];
        for (const Box& box : panels[at].boxes) {
            const QRectF whole =
                QRectF(frame.toPage(box.area.topLeft()), frame.toPage(box.area.bottomRight())).normalized();
            const QRectF shown = whole & frame.rect;
            const bool mostlyShown = shown.width() > std::min(0.95 * whole.width(), 90.0) &&
                                     shown.height() > std::min(0.95 * whole.height(), 35.0);
            if (!box.labels.isEmpty() && mostlyShown) {
                cells.push_back({&box, shown});
            }
        }
    }
    return cells;
}

} // namespace

void paintCellLabels(QPainter& painter, const std::vector<Panel>& panels, const std::vector<Frame>& frames) {
    const std::vector<LabelledCell> cells = wholeCells(panels, frames);
    qsizetype forms = 0;
    for (const LabelledCell& cell : cells) {
        forms = std::max(forms, cell.box->labels.size());
    }
    for (qsizetype form = 0; form < forms; ++form) {
        for (int size = tickTextSize; size >= smallestTextSize; --size) {
            const QFont font = figureFont(size);
            if (!std::ranges::all_of(cells, [&](const LabelledCell& cell) { return cell.fits(font, form); })) {
                continue;
            }
            painter.setFont(font);
            for (const LabelledCell& cell : cells) {
                painter.setPen(inkOn(cell.box->fill));
                painter.drawText(cell.rect, Qt::AlignCenter | Qt::TextDontClip, cell.text(form));
            }
            return;
        }
    }
}

} // namespace ringside
