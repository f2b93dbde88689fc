#include "ui/plot/marks/cell_labels.h"

#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"

#include <QPainter>

#include <algorithm>

namespace ringside {
namespace {

constexpr int smallestTextSize = 8;

struct LabelledCell {
    Paint fill;
    QStringList labels;
    QRectF rect;
    /// The zoom hides part of it, so it must not make the labels of the others smaller.
    bool cut;

    const QString& text(qsizetype form) const { return labels[std::min(form, labels.size() - 1)]; }

    bool fits(const QFont& font, qsizetype form) const {
        const QSizeF size = textSize(font, text(form));
        return size.width() + 1 <= rect.width() && size.height() <= rect.height();
    }
};

std::vector<LabelledCell> visibleCells(const std::vector<Panel>& panels, const std::vector<Frame>& frames) {
    std::vector<LabelledCell> cells;
    for (std::size_t at = 0; at < panels.size(); ++at) {
        const Frame& frame = frames[at];
        for (const Box& box : panels[at].boxes) {
            const QRectF whole = QRectF(frame.toPage(box.area.corner), frame.toPage(box.area.opposite)).normalized();
            const QRectF shown = whole & frame.rect;
            if (!box.labels.empty() && !shown.isEmpty()) {
                QStringList labels;
                std::ranges::transform(box.labels, std::back_inserter(labels), plainLines);
                cells.push_back({box.fill, labels, shown, !frame.rect.adjusted(-1, -1, 1, 1).contains(whole)});
            }
        }
    }
    return cells;
}

} // namespace

void paintCellLabels(QPainter& painter, const std::vector<Panel>& panels, const std::vector<Frame>& frames) {
    const std::vector<LabelledCell> cells = visibleCells(panels, frames);
    qsizetype forms = 0;
    for (const LabelledCell& cell : cells) {
        forms = std::max(forms, cell.labels.size());
    }
    for (qsizetype form = 0; form < forms; ++form) {
        for (int size = tickTextSize; size >= smallestTextSize; --size) {
            const QFont font = figureFont(size);
            if (!std::ranges::all_of(cells,
                                     [&](const LabelledCell& cell) { return cell.cut || cell.fits(font, form); })) {
                continue;
            }
            painter.setFont(font);
            for (const LabelledCell& cell : cells) {
                if (!cell.fits(font, form)) {
                    continue;
                }
                painter.setPen(inkOn(colourOf(cell.fill)));
                painter.drawText(cell.rect, Qt::AlignCenter | Qt::TextDontClip, cell.text(form));
            }
            return;
        }
    }
}

} // namespace ringside
