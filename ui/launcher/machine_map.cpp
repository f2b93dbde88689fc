#include "ui/launcher/machine_map.h"

#include "core/base/units.h"
#include "ui/plot/lettering.h"
#include "ui/plot/palette.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <fmt/core.h>

namespace ringside {

namespace {

constexpr double gpuHeight = 58;
constexpr int mapHeight = 150;

std::string describeLink(const GpuState& from, const GpuState& to, std::size_t fromPlace, std::size_t toPlace) {
    const std::string& link = from.links.at(toPlace);
    const bool hasPeerAccess = from.peerAccess.at(toPlace) && to.peerAccess.at(fromPlace);
    return join({link.empty() ? "unknown link" : link, hasPeerAccess ? "" : "no peer access"}, ", ");
}

} // namespace

MachineMap::MachineMap() {
    setObjectName("machineMap");
    setAccessibleName("The machine");
    setFixedHeight(static_cast<int>(gpuHeight) + 4);
}

void MachineMap::setMachines(const std::optional<Machines>& machines) {
    m_machines = machines.value_or(Machines());
    const std::vector<GpuState>& all = m_machines.cuda.gpuStates;
    m_gpus.assign(all.begin(),
                  all.begin() + static_cast<std::ptrdiff_t>(
                                    all.empty() ? 0 : std::min(all.front().peerAccess.size(), all.size())));
    m_links.clear();
    for (std::size_t to = 0; to < m_gpus.size(); ++to) {
        for (std::size_t from = 0; from < to; ++from) {
            m_links[describeLink(m_gpus[from], m_gpus[to], from, to)].emplace_back(from, to);
        }
    }
    Names words{countOf(m_gpus.size(), "GPU")};
    for (const auto& [link, pairs] : m_links) {
        words.push_back(fmt::format("{}: {}", link, countOf(pairs.size(), "pair")));
    }
    setAccessibleDescription(QString::fromStdString(join(words, "; ")));
    setToolTip(m_gpus.empty() ? "" : "Click a GPU to leave it out of the sweep, or to take it in again");
    if (machines) {
        setFixedHeight(m_links.empty() ? static_cast<int>(gpuHeight) + 4 : mapHeight);
    }
    update();
}

void MachineMap::setUsedGpus(const Counts& numbers) {
    if (std::exchange(m_used, numbers) != numbers) {
        update();
    }
}

bool MachineMap::isUsed(const GpuState& gpu) const {
    return m_used.empty() || std::ranges::count(m_used, gpu.number) > 0;
}

QRectF MachineMap::rectOfGpu(std::size_t place) const {
    constexpr double gap = 8;
    const double pitch = std::min(210.0, (width() + gap - 2) / static_cast<double>(m_gpus.size()));
    return {1 + pitch * static_cast<double>(place), 1, pitch - gap, gpuHeight};
}

void MachineMap::paintProcessor(QPainter& painter) const {
    const Machine& host = m_machines.host;
    const QRectF box(1, 1, std::min(width() - 2, 460), gpuHeight);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(box, 6, 6);
    painter.setPen(palette().color(QPalette::Text));
    const std::string words = join({host.processor, countOf(host.cores, "core"),
                                    host.hosts.size() > 1 ? "on each of " + countOf(host.hosts.size(), "host") : ""},
                                   " · ");
    painter.drawText(box.adjusted(10, 8, -10, 0), Qt::AlignTop,
                     fontMetrics().elidedText(plainText(words), Qt::ElideMiddle, static_cast<int>(box.width()) - 20));
    const double pitch = std::min(18.0, (box.width() - 20) / static_cast<double>(host.cores));
    for (std::size_t core = 0; core < host.cores; ++core) {
        painter.fillRect(
            QRectF(box.left() + 10 + pitch * static_cast<double>(core), box.bottom() - 24, pitch * 0.78, 14),
            withOpacity(palette().color(QPalette::Link), 0.55));
    }
}

void MachineMap::paintLinks(QPainter& painter) const {
    const std::span<const NamedColour> colours = paletteNamed({});
    constexpr double legendRoom = 22;
    const double deepest = height() - gpuHeight - legendRoom - 4;
    double legendLeft = 2;
    std::size_t kind = 0;
    for (const auto& [link, pairs] : m_links) {
        const QColor colour(colours[kind++ % colours.size()].rgb);
        const Qt::PenStyle dashes = link.ends_with("no peer access") ? Qt::DashLine : Qt::SolidLine;
        for (const auto& [from, to] : pairs) {
            const QPointF start(rectOfGpu(from).center().x(), gpuHeight + 1);
            const QPointF end(rectOfGpu(to).center().x(), gpuHeight + 1);
            // A curve dips three quarters of the way to its control points.
            const QPointF dip(
                0, deepest / 0.75 *
                       (0.25 + 0.75 * static_cast<double>(to - from) / static_cast<double>(m_gpus.size() - 1)));
            QPainterPath arc(start);
            arc.cubicTo(start + dip, end + dip, end);
            painter.strokePath(
                arc, QPen(withOpacity(colour, isUsed(m_gpus[from]) && isUsed(m_gpus[to]) ? 0.85 : 0.15), 1.4, dashes));
        }
        const QString words = plainText(fmt::format("{} ({})", link, countOf(pairs.size(), "pair")));
        painter.setPen(QPen(colour, 2, dashes));
        painter.drawLine(QLineF(legendLeft, height() - legendRoom / 2, legendLeft + 20, height() - legendRoom / 2));
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(QRectF(legendLeft + 26, height() - legendRoom, width(), legendRoom), Qt::AlignVCenter, words);
        legendLeft += 44 + fontMetrics().horizontalAdvance(words);
    }
}

void MachineMap::paintGpu(QPainter& painter, std::size_t place) const {
    const GpuState& gpu = m_gpus[place];
    const QRectF box = rectOfGpu(place);
    painter.setOpacity(isUsed(gpu) ? 1 : 0.4);
    painter.setPen(palette().color(isUsed(gpu) ? QPalette::Link : QPalette::Mid));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(box, 6, 6);
    const std::string use =
        gpu.processes.empty() ? formatBytes(static_cast<double>(gpu.freeBytes)) + " free" : "in use";
    const Names lines{fmt::format("GPU {}", gpu.number), m_machines.cuda.gpus.at(place),
                      gpu.freeBytes < 0 ? formatBytes(static_cast<double>(gpu.totalBytes)) : use};
    QRectF row(box.left() + 8, box.top() + 5, box.width() - 14, (gpuHeight - 10) / 3);
    for (const std::string& line : lines) {
        painter.setPen(palette().color(&line == &lines.front() ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(row, Qt::AlignVCenter,
                         fontMetrics().elidedText(plainText(line).remove("NVIDIA ").remove("GeForce "), Qt::ElideRight,
                                                  static_cast<int>(row.width())));
        row.translate(0, row.height());
    }
    painter.setOpacity(1);
}

void MachineMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_gpus.empty() && m_machines.host.cores > 0) {
        paintProcessor(painter);
    }
    paintLinks(painter);
    for (std::size_t place = 0; place < m_gpus.size(); ++place) {
        paintGpu(painter, place);
    }
}

void MachineMap::mouseReleaseEvent(QMouseEvent* event) {
    Counts used;
    bool isOnGpu = false;
    for (std::size_t place = 0; place < m_gpus.size(); ++place) {
        const bool isClicked = rectOfGpu(place).contains(event->position());
        isOnGpu = isOnGpu || isClicked;
        if (isUsed(m_gpus[place]) != isClicked) {
            used.push_back(m_gpus[place].number);
        }
    }
    if (isOnGpu && !used.empty()) {
        emit gpusChosen(used.size() == m_gpus.size() ? Counts() : used);
    }
}

} // namespace ringside
