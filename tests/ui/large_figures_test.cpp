#include "tests/support/scratch.h"
#include "ui/export/png.h"
#include "ui/figures/thinning.h"

#include <QRandomGenerator>

#include <algorithm>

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

TEST(Thinning, KeepsTheForemostLineTheExtremesAndALoneSelectedOne) {
    std::vector<Polyline> lines(20'000);
    for (Polyline& line : lines) {
        line.heights = {noise.bounded(4) / 3.0, noise.bounded(4) / 3.0, 0.01 + 0.98 * noise.generateDouble()};
    }
    lines[5].heights.back() = 0.0099;
    lines[6].heights.back() = 0.9901;
    lines[7].look = 1;
    const std::vector<std::size_t> drawn = linesWorthDrawing(lines);
    EXPECT_LT(drawn.size(), 1200);
    EXPECT_THAT(drawn, testing::IsSupersetOf({5U, 6U, 7U, 19'999U}));
    lines.resize(1200);
    EXPECT_EQ(linesWorthDrawing(lines).size(), 1200);
}

} // namespace ringside
