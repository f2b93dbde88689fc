#include "ui/launcher/ready_panel.h"

#include "core/base/error.h"
#include "core/sweep/machine/ready_report.h"
#include "gpu/launch/probe.h"
#include "gpu/launch/trial.h"
#include "ui/common/widgets.h"
#include "ui/common/window_wording.h"
#include "ui/launcher/machine_map.h"

#include <QFontDatabase>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace ringside {
namespace {

constexpr const char* checking = "Checking what can run…";

} // namespace

ReadyPanel::ReadyPanel() : m_map(new MachineMap), m_verdict(plainLabel()), m_details(new QPlainTextEdit) {
    m_verdict->setObjectName("verdict");
    m_details->setObjectName("readyDetails");
    m_details->setAccessibleName("Details of the machine");
    m_details->setReadOnly(true);
    m_details->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_details->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_details->setMaximumHeight(200);
    m_details->hide();
    auto* more = new QPushButton("Details");
    more->setObjectName("readyCheck");
    more->setCheckable(true);
    more->setToolTip("GPUs, links, versions, and which strategies can run");
    auto* again = new QPushButton("Check and try");
    again->setObjectName("checkAndTry");
    again->setToolTip("Look again, then start two ranks and have them exchange data");

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(sectionLabel("The machine"), 0, 0);
    layout->addWidget(more, 0, 1);
    layout->addWidget(again, 0, 2);
    layout->addWidget(m_map, 1, 0, 1, 3);
    layout->addWidget(m_verdict, 2, 0, 1, 3);
    layout->addWidget(m_details, 3, 0, 1, 3);
    layout->setColumnStretch(0, 1);
    connect(more, &QPushButton::toggled, m_details, &QWidget::setVisible);
    connect(again, &QPushButton::clicked, this, [this] { check(std::string(m_hostfile), true); });
}

void ReadyPanel::check(const std::string& hostfile, bool withTrial) {
    m_hostfile = hostfile;
    m_machines.reset();
    m_failure.clear();
    m_verdict->setText(checking);
    m_details->clear();
    m_map->setMachines({});
    m_job.start(
        [this, hostfile, withTrial](const std::stop_token& stop) {
            const Machines probed = probeMachines(hostfile, stop);
            return [this, probed, tried = withTrial ? afterTrials(probed, hostfile, stop) : probed] {
                display(probed, tried);
            };
        },
        [this](const QString& cause) {
            m_failure = cause.toStdString();
            m_verdict->setText(cause);
            emit checked();
        });
    emit checked();
}

const Machines& ReadyPanel::machines(const std::string& hostfile) const {
    if (hostfile != m_hostfile) {
        throw Error("hostfile: press Enter in its field, to check the hosts");
    }
    if (!m_machines) {
        throw Error("{}", m_failure.empty() ? checking : m_failure);
    }
    return *m_machines;
}

void ReadyPanel::display(const Machines& probed, const Machines& tried) {
    // A sweep makes its own trial, on the GPUs of its plan.
    m_machines = probed;
    m_map->setMachines(probed);
    Names lines{windowText(readyVerdict(tried))};
    for (const Message& warning : machineWarnings(tried)) {
        lines.push_back("Warning: " + windowText(warning) + ".");
    }
    m_verdict->setText(QString::fromStdString(join(lines, "\n")));
    m_details->setPlainText(QString::fromStdString(join(readyReport(tried, windowText), "\n")));
    emit checked();
}

} // namespace ringside
