#pragma once

#include "ui/navigation/surveyor.h"
#include "ui/plot/theme.h"

#include <QAbstractButton>

namespace ringside {

/// A finding with a small picture of its figure, as a button that leads to its view.
class FindingCard : public QAbstractButton {
public:
    static constexpr int cardHeight = 292;

    FindingCard(const Finding& finding, Theme theme);

    /// Paints the picture if that is still to do, and returns whether it was. It can take long, so the page has one
    /// card do it at a time.
    bool paintSketch();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRect sketchRect() const;

    Finding m_finding;
    Theme m_theme;
    QPixmap m_sketch;
};

} // namespace ringside
