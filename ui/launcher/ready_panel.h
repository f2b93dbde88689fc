#pragma once

#include "core/sweep/machine/readiness.h"
#include "ui/common/background_job.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
namespace ringside {

class MachineMap;

/// The ready-check: a map of the machine, its verdict and warnings, and on request all that it found.
class ReadyPanel : public QWidget {
    Q_OBJECT

public:
    ReadyPanel();

    /// Returns at once; `checked` follows. A trial starts real ranks, and takes seconds.
    void check(const std::string& hostfile, bool withTrial = false);
    bool isChecking() const { return !m_machines && m_failure.empty(); }
    /// Throws an Error while there is no answer for that hostfile.
    const Machines& machines(const std::string& hostfile) const;

    MachineMap& map() { return *m_map; }

signals:
    void checked();

private:
    void display(const Machines& probed, const Machines& tried);

    MachineMap* m_map;
    QLabel* m_verdict;
    QPlainTextEdit* m_details;
    BackgroundJob m_job;
    std::string m_hostfile;
    std::optional<Machines> m_machines;
    std::string m_failure;
};

} // namespace ringside
