#pragma once

#include "ui/plot/frame.h"

#include <QPainter>

class QCPPainter;

namespace ringside {

/// A page to paint a figure on, in layout units. It hides QCustomPlot, whose header is slow to compile.
class Canvas {
public:
    /// One layout unit is `scale` units of the device.
    Canvas(QPaintDevice& device, double scale);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    QPainter& painter();

    /// Paints each panel within its cell, leaving `headroom` above, and sets the rectangle of its frame.
    void paintPanels(const std::vector<Panel>& panels, const std::vector<QRectF>& cells, int headroom,
                     std::vector<Frame>& frames);

private:
    std::unique_ptr<QCPPainter> m_painter;
};

} // namespace ringside
