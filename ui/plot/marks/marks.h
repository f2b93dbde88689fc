#pragma once

#include "ui/plot/frame.h"

class QPainter;

namespace ringside {

void paintBoxes(QPainter& painter, const std::vector<Box>& boxes, const Frame& frame);
void paintLines(QPainter& painter, const Panel& panel, const Frame& frame);
/// With their labels, each on the first side where it covers nothing.
void paintDots(QPainter& painter, const Panel& panel, const Frame& frame);
void paintStacks(QPainter& painter, const std::vector<DotStack>& stacks, const Frame& frame);
void paintClouds(QPainter& painter, const std::vector<DotCloud>& clouds, const Frame& frame);
/// Leaves out a label that would cover an earlier one.
void paintLabels(QPainter& painter, const std::vector<Label>& labels, const Frame& frame);

// In page coordinates, for legends too.
void paintBox(QPainter& painter, const Box& box, const QRectF& rect);
void paintDot(QPainter& painter, const Dot& dot, QPointF centre);

} // namespace ringside
