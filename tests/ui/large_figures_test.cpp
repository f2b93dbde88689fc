#include "core/chart/polylines.h"
#include "tests/support/scratch.h"
#include "ui/export/png.h"
#include "ui/plot/marks/marks.h"
#include "ui/plot/marks/thinning.h"
#include "ui/plot/theme.h"

#include <QPainter>
#include <QRandomGenerator>

#include <algorithm>
#include <set>

namespace ringside {
namespace {

// A fixed seed, so that the tests repeat.
QRandomGenerator noise(1);

} // namespace

TEST(Png, DecodesToTheSamePixelsAndDensity) {
    // Noise, so that the larger one fills several chunks.
    for (const QSize size : {QSize(1, 1), QSize(17, 3), QSize(1001, 700)}) {
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::white);
        for (int pixel = 0; pixel < size.width() * size.height() / 3; ++pixel) {
            image.setPixel(noise.bounded(size.width()), noise.bounded(size.height()), noise.generate() | 0xff000000);
        }
        image.setDotsPerMeterX(11811);
        const QImage decoded = QImage::fromData(QByteArray::fromStdString(encodePng(image)), "PNG");
        EXPECT_TRUE(decoded.convertToFormat(QImage::Format_RGB32) == image);
        EXPECT_EQ(decoded.dotsPerMeterX(), 11811);
    }
}

TEST(Thinning, KeepsEveryFrontierDotAndTheOutermost) {
    std::vector<Dot> dots;
    dots.reserve(50'102);
    for (int dot = 0; dot < 50'000; ++dot) {
        dots.push_back(
            {.at = {0.1 + 0.3 * noise.generateDouble(), 0.1 + 0.3 * noise.generateDouble()}, .hollow = true});
    }
    dots.push_back({.at = {0.0999, 0.2}, .hollow = true});
    for (int dot = 0; dot <= 100; ++dot) {
        dots.push_back({.at = {0.15 + 0.002 * dot, 0.2}});
    }
    const std::vector<const Dot*> painted = dotsWorthPainting(dots, {QRectF(0, 0, 800, 600)});
    EXPECT_LT(painted.size(), 3000);
    EXPECT_EQ(std::ranges::count(painted, false, &Dot::hollow), 101);
    EXPECT_EQ(std::ranges::count(painted, &dots[50'000]), 1);
}

TEST(Thinning, ShowsSeriesThatOverlapAlikeAndFilledDotsOnTop) {
    std::vector<Dot> dots{{.at = {0.2, 0.2}}};
    for (const Glyph glyph : {Glyph::Circle, Glyph::Square}) {
        for (int dot = 0; dot < 20'000; ++dot) {
            dots.push_back(
                {.at = {0.3 * noise.generateDouble(), 0.3 * noise.generateDouble()}, .glyph = glyph, .hollow = true});
        }
    }
    const std::vector<const Dot*> painted = dotsWorthPainting(dots, {QRectF(0, 0, 800, 600)});
    const auto squares = static_cast<double>(std::ranges::count(painted, Glyph::Square, &Dot::glyph));
    EXPECT_NEAR(squares / static_cast<double>(painted.size()), 0.5, 0.05);
    EXPECT_EQ(painted.back(), dots.data());
}

TEST(Thinning, KeepsTheEndsOfAStackAndAllOfItOnceZoomed) {
    DotStack stack{{.at = {0.5, 0}, .radius = 2, .id = 10}};
    for (int dot = 0; dot <= 100'000; ++dot) {
        stack.heights.push_back(dot / 1e5);
    }
    Frame frame{QRectF(0, 0, 800, 600)};
    const std::vector<Dot> apart = unstacked({stack}, frame);
    EXPECT_NEAR(static_cast<double>(apart.size()), 600 / 2.8, 3);
    EXPECT_EQ(std::pair(apart.front().at.y, apart.back().at.y), std::pair(0.0, 1.0));
    EXPECT_EQ(apart.back().id, 100'010);

    frame.y.range = {0.5, 0.501};
    const std::vector<Dot> zoomed = unstacked({stack}, frame);
    EXPECT_EQ(zoomed.size(), 101);
    EXPECT_EQ(zoomed.at(1).id, 50'011);
    frame.x.range = {0.6, 1};
    EXPECT_TRUE(unstacked({stack}, frame).empty());
}

TEST(Thinning, KeepsEverySpikeOfALineAndWhereItLeavesTheFrame) {
    std::vector<Position> line;
    line.reserve(100'000);
    for (int point = 0; point < 100'000; ++point) {
        line.emplace_back(point, noise.generateDouble());
    }
    line[30'123].y = 9;
    line[45'678].y = -9;
    const std::vector<Position> kept = pointsWorthJoining(line, {.range = {20'000.5, 60'000}}, 500);
    EXPECT_LE(kept.size(), 4 * 503);
    EXPECT_TRUE(std::ranges::is_sorted(kept, {}, &Position::x));
    EXPECT_THAT(kept, testing::IsSupersetOf({line[20'000], line[20'001], line[30'123], line[45'678], line[60'000]}));
    const std::vector<Position> backwards(line.rbegin(), line.rend());
    EXPECT_TRUE(pointsWorthJoining(backwards, {.range = {0, 60'000}}, 500) == backwards);
    line.resize(400);
    EXPECT_EQ(pointsWorthJoining(line, {.range = {0, 400}}, 500), line);
}

TEST(Crowds, ATangledLineKeepsItsSpikeAndASmoothOneItsSoftEdges) {
    const auto painted = [](double swing) {
        Line line{{}, paints::ink, 1};
        for (int point = 0; point <= 4000; ++point) {
            line.points.emplace_back(point / 4000.0, 0.3 + point / 20'000.0 + (point % 2 == 0 ? swing : -swing));
        }
        line.points[2010].y = 0.95;
        QImage image(200, 100, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        paintLines(painter, {.lines = {line}}, Frame{QRectF(0, 0, 200, 100)});
        EXPECT_TRUE(painter.testRenderHint(QPainter::Antialiasing));
        return image;
    };
    const auto shadesIn = [](const QImage& image, const QRect& area) {
        std::set<QRgb> shades;
        for (int pixel = 0; pixel < area.width() * area.height(); ++pixel) {
            shades.insert(image.pixel(area.topLeft() + QPoint(pixel % area.width(), pixel / area.width())));
        }
        return shades.size();
    };
    EXPECT_EQ(shadesIn(painted(0.1), {0, 0, 200, 100}), 2);
    EXPECT_EQ(shadesIn(painted(0.1), {99, 6, 3, 1}), 2);
    EXPECT_GT(shadesIn(painted(0), {0, 0, 200, 100}), 2);
}

TEST(Crowds, ArePaintedWhereTheirMarksLieAtAnyScale) {
    for (const int scale : {1, 2, 3}) {
        QImage image(QSize(200, 100) * scale, QImage::Format_RGB32);
        image.fill(Qt::white);
        {
            QPainter painter(&image);
            painter.scale(scale, scale);
            const Frame frame{QRectF(0, 0, 200, 100)};
            paintLines(painter, {.lines = std::vector<Line>(600, {{{0, 0.25}, {1, 0.25}}, paints::blue})}, frame);
            paintDots(painter, {.dots = std::vector<Dot>(600, {{0.25, 0.75}, paints::vermilion})}, frame);
            painter.fillRect(150, 10, 10, 10, Qt::green);
        }
        for (const auto& [place, colour] : {std::pair{QPoint(100, 75), colours().blue},
                                            {{48, 23}, colours().vermilion},
                                            {{51, 26}, colours().vermilion},
                                            {{56, 25}, Qt::white},
                                            {{155, 15}, Qt::green}}) {
            EXPECT_EQ(image.pixel(place * scale), colour.rgb()) << place.x() << " at " << scale;
        }
    }
}

TEST(Thinning, KeepsTheForemostLineTheExtremesAndALoneSelectedOne) {
    Polylines lines{.heights = {{}, {}, {}}, .selected = std::vector<bool>(20'000)};
    for (std::size_t line = 0; line < lines.selected.size(); ++line) {
        lines.heights[0].push_back(noise.bounded(4) / 3.0);
        lines.heights[1].push_back(noise.bounded(4) / 3.0);
        lines.heights[2].push_back(0.01 + 0.98 * noise.generateDouble());
    }
    lines.heights.back()[5] = 0.0099;
    lines.heights.back()[6] = 0.9901;
    lines.selected[7] = true;
    const std::vector<std::size_t> drawn = linesWorthDrawing(lines);
    EXPECT_LT(drawn.size(), 1200);
    EXPECT_THAT(drawn, testing::IsSupersetOf({5U, 6U, 7U, 19'999U}));
    lines.selected.resize(1200);
    for (std::vector<double>& heights : lines.heights) {
        heights.resize(1200);
    }
    EXPECT_EQ(linesWorthDrawing(lines).size(), 1200);
}

} // namespace ringside
