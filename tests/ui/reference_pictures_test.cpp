// Every view of the examples beside a stored picture of it. With RINGSIDE_REDRAW set, the pictures are stored anew.

#include "tests/support/scratch.h"
#include "tests/ui/example_figures.h"

#include <QDir>
#include <QImage>

namespace ringside {
namespace {

constexpr QSize pictureSize(900, 600);
/// Of 255, in any one of red, green and blue.
constexpr int colourTolerance = 32;

/// It is painted larger and then shrunk, which evens out how a machine smooths edges and letters.
QImage pictureOf(const Figure& figure) {
    constexpr int enlargement = 4;
    QImage large(pictureSize * enlargement, QImage::Format_RGB32);
    figure.paint(large, pictureSize, enlargement);
    return large.scaled(pictureSize, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// Whether the colour lies among those of the pixel and its eight neighbours, as it does where an edge has shifted by
/// part of a pixel.
bool isFoundNear(QRgb colour, const QImage& picture, QPoint place) {
    const QRect near = QRect(place - QPoint(1, 1), QSize(3, 3)) & picture.rect();
    return std::ranges::all_of(std::array<int (*)(QRgb), 3>{qRed, qGreen, qBlue}, [&](const auto channel) {
        int lowest = 255;
        int highest = 0;
        for (int y = near.top(); y <= near.bottom(); ++y) {
            for (int x = near.left(); x <= near.right(); ++x) {
                lowest = std::min(lowest, channel(picture.pixel(x, y)));
                highest = std::max(highest, channel(picture.pixel(x, y)));
            }
        }
        return channel(colour) >= lowest - colourTolerance && channel(colour) <= highest + colourTolerance;
    });
}

/// The rectangle round all pixels that either picture has and the other lacks; empty if they agree.
QRect differenceBetween(const QImage& one, const QImage& other) {
    QRect difference;
    for (int y = 0; y < one.height(); ++y) {
        for (int x = 0; x < one.width(); ++x) {
            const QRgb first = one.pixel(x, y);
            const QRgb second = other.pixel(x, y);
            if (first != second && !(isFoundNear(first, other, {x, y}) && isFoundNear(second, one, {x, y}))) {
                difference |= QRect(x, y, 1, 1);
            }
        }
    }
    return difference;
}

QString fileNameOf(const std::string& key) {
    return QString::fromStdString(key).replace('/', '.') + ".png";
}

QDir referenceFolder() {
    return {QString::fromStdString(sourcePath("tests/fixtures/pictures"))};
}

/// Whether the comparison notices a change to the first panel of a view.
bool notices(const std::string& key, const std::function<void(Panel&)>& change) {
    const Figure figure = exampleFigureOfKey(key);
    Chart changed = figure.chart();
    change(changed.panels.at(0));
    return !differenceBetween(pictureOf(figure), pictureOf(Figure(changed, {}))).isEmpty();
}

/// About four pixels further along the axis.
double nudged(const Axis& axis, double value) {
    return axis.valueAt(axis.fractionOf(value) + 0.01);
}

using ReferencePicture = testing::TestWithParam<std::string>;

} // namespace

INSTANTIATE_TEST_SUITE_P(, ReferencePicture, testing::ValuesIn(figureViews()),
                         [](const auto& view) { return keyOf(view.param); });

TEST_P(ReferencePicture, IsWhatTheViewDraws) {
    const QImage picture = pictureOf(exampleFigureOfKey(GetParam()));
    const QString path = referenceFolder().filePath(fileNameOf(GetParam()));
    if (qEnvironmentVariableIsSet("RINGSIDE_REDRAW")) {
        ASSERT_TRUE(picture.save(path));
        GTEST_SKIP() << "stored anew, and not checked";
    }
    const QImage reference(path);
    ASSERT_EQ(reference.size(), picture.size()) << path.toStdString() << " is missing, or has another size";
    if (const QRect difference = differenceBetween(picture, reference); !difference.isEmpty()) {
        const QString drawn = QFileInfo(fileNameOf(GetParam())).absoluteFilePath();
        EXPECT_TRUE(picture.save(drawn));
        FAIL() << fmt::format("{} differs from {} between {},{} and {},{}", drawn.toStdString(), path.toStdString(),
                              difference.left(), difference.top(), difference.right(), difference.bottom());
    }
}

TEST(ReferencePictures, EachBelongsToAView) {
    QStringList expected;
    std::ranges::transform(figureViews(), std::back_inserter(expected), fileNameOf);
    for (const QString& name : referenceFolder().entryList({"*.png"})) {
        EXPECT_TRUE(expected.contains(name)) << name.toStdString();
    }
}

TEST(ReferencePictures, OneMarkOutOfPlaceOrInAnotherColourIsNoticed) {
    EXPECT_FALSE(notices("serving/pareto", [](Panel& /*panel*/) {}));
    EXPECT_TRUE(notices("serving/pareto", [](Panel& panel) {
        Position& place = panel.dots.at(0).at;
        place.x = nudged(panel.x, place.x);
    }));
    EXPECT_TRUE(notices("comm-log/iterations", [](Panel& panel) {
        Position& place = panel.lines.at(0).points.at(1);
        place.y = nudged(panel.y, place.y);
    }));
    EXPECT_TRUE(notices("comm-log/breakdown", [](Panel& panel) {
        Area& area = panel.boxes.at(0).area;
        area.opposite.x = nudged(panel.x, area.opposite.x);
    }));
    EXPECT_TRUE(
        notices("sweep/heatmap", [](Panel& panel) { std::swap(panel.boxes.front().fill, panel.boxes.back().fill); }));
}

} // namespace ringside
