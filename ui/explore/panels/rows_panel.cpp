#include "ui/explore/panels/rows_panel.h"

#include "core/base/files.h"
#include "core/table/writers/csv_writer.h"
#include "core/views/facets.h"
#include "ui/common/widgets.h"
#include "ui/explore/panels/rows_view.h"
#include "ui/plot/interaction/figure_view.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>

#include <sstream>

namespace ringside {
namespace {

/// Those that tell the rows apart come first, and those with nothing in them not at all.
Names usefulColumns(const Table& table, RowSpan rows) {
    constexpr std::size_t sampleSize = 2000;
    Rows sample;
    for (std::size_t at = 0; at < rows.size(); at += rows.size() / sampleSize + 1) {
        sample.push_back(rows[at]);
    }
    Names varying;
    Names constant;
    for (const std::string& column : without(table.names(), {"source"})) {
        const std::vector<Value> values = table[column].rank(sample).values;
        if (values.size() > 1) {
            varying.push_back(column);
        } else if (sample.size() < rows.size() || (!values.empty() && values.front().known())) {
            constant.push_back(column);
        }
    }
    return unionOf(unionOf(varying, constant), {"source"});
}

} // namespace

RowsPanel::RowsPanel() : QDockWidget("Rows"), m_rows(new RowsView), m_detail(new FigureView), m_count(new QLabel) {
    setObjectName("rowsPanel");
    setFeatures(DockWidgetClosable);
    m_detail->setObjectName("detail");
    m_detail->setMinimumSize(380, 150);
    m_detail->setFocusPolicy(Qt::NoFocus);
    m_count->setObjectName("rowCount");
    auto* save = new QPushButton("Save as CSV…");
    save->setObjectName("saveRows");
    connect(save, &QPushButton::clicked, this, &RowsPanel::chooseAndSave);
    auto* side = new QVBoxLayout;
    side->setContentsMargins(6, 2, 6, 2);
    side->addWidget(m_count);
    side->addWidget(save);
    side->addStretch();
    auto* body = new QWidget;
    auto* layout = new QHBoxLayout(body);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(m_detail, 4);
    layout->addWidget(m_rows, 5);
    layout->addLayout(side);
    setWidget(body);
    hide();
}

void RowsPanel::showRowsOf(const ShownView* shown) {
    const bool any = shown != nullptr && shown->analysis;
    if (any) {
        const Table& table = shown->analysis->subject.table;
        const Names columns = usefulColumns(table, shown->selectedRows);
        Names headings(columns.size());
        std::ranges::transform(columns, headings.begin(), [shown](const std::string& column) {
            return headingIn(shown->analysis->subject, column);
        });
        m_rows->setRows(table.select(columns), {shown->selectedRows.begin(), shown->selectedRows.end()}, headings);
    } else {
        m_rows->setRows({}, {}, {});
    }
    m_count->setText(QString::fromStdString(countOf(any ? shown->selectedRows.size() : 0, "row")));
    m_detail->setVisible(any && shown->detail);
    m_detail->setFigure(any ? shown->detail.value_or(Figure()) : Figure());
}

void RowsPanel::chooseAndSave() {
    QFileDialog* dialog = saveDialog(this, "Save rows", "CSV table (*.csv)", "rows.csv");
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, table = m_rows->table(), order = m_rows->order()](const QString& path) {
                m_saving.start(
                    [this, table, order, path](const std::stop_token& /*stop*/) {
                        std::ostringstream csv;
                        writeCsv(table.take(order), csv);
                        replaceFile(path.toStdString(), csv.view());
                        return [this, path] { emit status("Saved " + path); };
                    },
                    [this](const QString& cause) { emit status(cause); });
            });
}

} // namespace ringside
