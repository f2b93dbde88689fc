#pragma once

#include "core/sweep/machine/readiness.h"
#include "core/sweep/plan/plan.h"

#include <QWidget>

#include <optional>

namespace ringside {

/// Draws the GPUs of a host with the links between them, or its processor where it has none.
class MachineMap : public QWidget {
    Q_OBJECT

public:
    MachineMap();

    /// Nothing while they are being checked.
    void setMachines(const std::optional<Machines>& machines);
    /// The numbers of the GPUs that the plan takes. Empty for all.
    void setUsedGpus(const Counts& numbers);
    /// Where the GPU at that place among those of its host is drawn.
    QRectF rectOfGpu(std::size_t place) const;

signals:
    /// A click has taken a GPU into the plan or out of it. These are the ones that it now has.
    void gpusChosen(const ringside::Counts& numbers);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    bool isUsed(const GpuState& gpu) const;
    void paintProcessor(QPainter& painter) const;
    void paintLinks(QPainter& painter) const;
    void paintGpu(QPainter& painter, std::size_t place) const;

    Machines m_machines;
    /// Of the first host.
    std::vector<GpuState> m_gpus;
    /// The pairs of GPUs that have each kind of link, by its words.
    std::map<std::string, std::vector<std::pair<std::size_t, std::size_t>>> m_links;
    Counts m_used;
};

} // namespace ringside
