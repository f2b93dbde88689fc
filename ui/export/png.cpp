#include "ui/export/png.h"

#include "core/base/error.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

namespace ringside {
namespace {

void appendNumber(std::string& bytes, std::uint32_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        bytes += static_cast<char>(number >> shift);
    }
}

void appendChunk(std::string& file, std::string_view type, std::string_view content) {
    appendNumber(file, static_cast<std::uint32_t>(content.size()));
    const std::size_t start = file.size();
    file.append(type).append(content);
    appendNumber(file, crc32_gzip_refl(0, reinterpret_cast<const std::uint8_t*>(&file[start]), file.size() - start));
}

/// Each byte less the one above it, which leaves a figure almost all zeros.
void filterRow(const QRgb* pixels, const QRgb* above, std::size_t width, std::vector<std::uint8_t>& row) {
    constexpr std::uint8_t upFilter = 2;
    constexpr std::size_t stretch = 16;
    std::ranges::fill(row, 0);
    row.front() = upFilter;
    for (std::size_t start = 0; start < width; start += stretch) {
        if (start + stretch <= width && std::memcmp(pixels + start, above + start, stretch * sizeof(QRgb)) == 0) {
            continue;
        }
        for (std::size_t x = start; x < std::min(start + stretch, width); ++x) {
            row[1 + 3 * x] = static_cast<std::uint8_t>(qRed(pixels[x]) - qRed(above[x]));
            row[2 + 3 * x] = static_cast<std::uint8_t>(qGreen(pixels[x]) - qGreen(above[x]));
            row[3 + 3 * x] = static_cast<std::uint8_t>(qBlue(pixels[x]) - qBlue(above[x]));
        }
    }
}

void appendPixels(std::string& file, const QImage& image) {
    const auto width = static_cast<std::size_t>(image.width());
    const auto stream = std::make_unique<isal_zstream>();
    std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
    isal_deflate_init(stream.get());
    stream->level = 1;
    stream->level_buf = workspace.data();
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->gzip_flag = IGZIP_ZLIB;

    std::string packed(std::size_t{256} << 10U, 0);
    const auto takePacked = [&] {
        if (stream->next_out) {
            appendChunk(file, "IDAT", std::string_view(packed).substr(0, packed.size() - stream->avail_out));
        }
        stream->next_out = reinterpret_cast<std::uint8_t*>(packed.data());
        stream->avail_out = static_cast<std::uint32_t>(packed.size());
    };
    stream->next_out = nullptr;
    takePacked();
    const std::vector<QRgb> black(width);
    const QRgb* above = black.data();
    std::vector<std::uint8_t> row(1 + 3 * width);
    for (int y = 0; y < image.height(); ++y) {
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        filterRow(pixels, std::exchange(above, pixels), width, row);
        stream->next_in = row.data();
        stream->avail_in = static_cast<std::uint32_t>(row.size());
        stream->end_of_stream = y + 1 == image.height() ? 1 : 0;
        while (stream->avail_in > 0 || (stream->end_of_stream == 1 && stream->internal_state.state != ZSTATE_END)) {
            if (stream->avail_out == 0) {
                takePacked();
            }
            if (isal_deflate(stream.get()) != COMP_OK) {
                throw Error("the image could not be encoded");
            }
        }
    }
    takePacked();
}

} // namespace

std::string encodePng(const QImage& image) {
    using namespace std::string_view_literals;
    std::string file = "\x89PNG\r\n\x1a\n";
    std::string header;
    appendNumber(header, image.width());
    appendNumber(header, image.height());
    // 8 bits each of red, green and blue, not interlaced.
    appendChunk(file, "IHDR", header.append("\10\2\0\0\0"sv));
    std::string density;
    appendNumber(density, image.dotsPerMeterX());
    appendNumber(density, image.dotsPerMeterY());
    appendChunk(file, "pHYs", density.append("\1"));
    appendPixels(file, image);
    appendChunk(file, "IEND", {});
    return file;
}

} // namespace ringside
