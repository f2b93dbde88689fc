#include "ui/editor/edit_panel.h"

#include "core/base/error.h"
#include "core/chart/axis_editing.h"
#include "ui/common/widgets.h"
#include "ui/editor/annotation_panel.h"
#include "ui/editor/series_panel.h"
#include "ui/explore/explorer.h"
#include "ui/plot/lettering.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace ringside {

namespace {

constexpr const char* styleFiles = "Ringside style (*.json)";

QFormLayout* compactForm() {
    auto* form = new QFormLayout;
    form->setVerticalSpacing(5);
    return form;
}

} // namespace

EditPanel::EditPanel(Explorer& explorer)
    : m_explorer(explorer), m_empty(mutedLabel("Open a view or a board to edit its figure.")), m_body(new QWidget),
      m_series(new SeriesPanel(explorer)), m_annotations(new AnnotationPanel(explorer)) {
    setObjectName("edits");
    auto* sections = new QVBoxLayout(m_body);
    sections->setContentsMargins({});
    sections->setSpacing(12);
    m_boardSection = addSection("Board", boardFields());
    QLineEdit* title =
        field("title", "Title", [this](Exploration& state) -> std::string& { return editsIn(state).title; }, true);
    m_followers.emplace_back([this, title](Exploration& /*state*/) {
        title->setPlaceholderText(plainText(m_pane->shown().analysis->result.title));
    });
    addSection("Title", rowOf({title}));
    m_seriesSection = addSection("Series", rowOf({m_series}));
    addSection("Lines and notes", rowOf({m_annotations}));
    addSection("Horizontal axis", axisFields(true));
    addSection("Vertical axis", axisFields(false));
    addSection("Show", partFields());
    addSection("Style of all figures", styleFields());
    setFocusProxy(title);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 10, 8, 10);
    layout->addWidget(m_empty);
    layout->addWidget(m_body);
    layout->addStretch();
    connect(&explorer, &Explorer::changed, this, &EditPanel::refresh);
    refresh();
}

Edits& EditPanel::editsIn(Exploration& state) const {
    return state.views[viewKey(m_pane->view())].edits;
}

QWidget* EditPanel::addSection(const QString& title, QLayout* content) {
    auto* section = new QWidget;
    auto* layout = new QVBoxLayout(section);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    layout->addWidget(sectionLabel(title));
    layout->addLayout(content);
    m_body->layout()->addWidget(section);
    return section;
}

QLineEdit* EditPanel::field(const char* name, const QString& purpose, const TextIn& textIn, bool isLive) {
    auto* line = new QLineEdit;
    line->setObjectName(name);
    line->setAccessibleName(purpose);
    line->setPlaceholderText(purpose);
    const auto take = [this, line, textIn, purpose, isLive] {
        if (!m_pane || !line->isModified()) {
            return;
        }
        line->setModified(false);
        const std::string key = viewKey(m_pane->view());
        m_explorer.change(
            purpose.toLower(),
            [&](Exploration& state) {
                textIn(state) = (isLive ? line->text() : line->text().trimmed()).toStdString();
                // A zoom would hide what the new limits do.
                state.views[key].zoom = isLive ? state.views[key].zoom : Zoom();
            },
            isLive ? line->objectName() + QString::fromStdString(key) : "");
    };
    if (isLive) {
        connect(line, &QLineEdit::textEdited, this, take);
    } else {
        connect(line, &QLineEdit::editingFinished, this, take);
    }
    m_followers.emplace_back([line, textIn](Exploration& state) {
        if (const QString text = QString::fromStdString(textIn(state));
            text != line->text() && !(line->hasFocus() && line->isModified())) {
            line->setText(text);
        }
    });
    return line;
}

QComboBox* EditPanel::list(const char* name, const QString& purpose, const Choice::Labelled& values,
                           const TextIn& textIn) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(purpose);
    for (const auto& [value, label] : values) {
        box->addItem(QString::fromStdString(label), QString::fromStdString(value));
    }
    connect(box, &QComboBox::activated, this, [this, box, textIn, purpose] {
        m_explorer.change(purpose.toLower(),
                          [&](Exploration& state) { textIn(state) = box->currentData().toString().toStdString(); });
    });
    m_followers.emplace_back([box, textIn](Exploration& state) {
        box->setCurrentIndex(std::max(0, box->findData(QString::fromStdString(textIn(state)))));
    });
    return box;
}

QLayout* EditPanel::boardFields() {
    // A view by itself is on no board, and then these fields are hidden and work on one that is thrown away.
    const auto boardIn = [this, none = std::make_shared<NamedBoard>()](Exploration& state) -> NamedBoard& {
        NamedBoard* board = state.boardOf(viewKey(m_pane->view()));
        return board ? *board : *none;
    };
    auto* name = new QLineEdit;
    name->setObjectName("boardName");
    connect(name, &QLineEdit::editingFinished, this, [this, name, boardIn] {
        if (m_pane && name->isModified()) {
            name->setModified(false);
            m_explorer.change("name", [&](Exploration& state) {
                state.renameBoard(boardKey(boardIn(state).name), name->text().simplified().toStdString());
            });
            refresh();
        }
    });
    auto* columns = new QComboBox;
    columns->setObjectName("boardColumns");
    columns->addItems({"As fit", "1", "2", "3", "4"});
    connect(columns, &QComboBox::activated, this, [this, boardIn](int count) {
        m_explorer.change("columns", [&](Exploration& state) { boardIn(state).layout.columns = count; });
    });
    auto* shares = new QCheckBox("Share the axes that match");
    shares->setObjectName("sharesAxes");
    connect(shares, &QCheckBox::clicked, this, [this, boardIn](bool isTicked) {
        m_explorer.change("shared axes", [&](Exploration& state) { boardIn(state).layout.sharesAxes = isTicked; });
    });
    m_followers.emplace_back([=](Exploration& state) {
        name->setText(name->isModified() ? name->text() : QString::fromStdString(boardIn(state).name));
        columns->setCurrentIndex(static_cast<int>(boardIn(state).layout.columns));
        shares->setChecked(boardIn(state).layout.sharesAxes);
    });
    QFormLayout* form = compactForm();
    form->addRow("Name", name);
    form->addRow("Heading",
                 field(
                     "boardTitle", "Above all views",
                     [boardIn](Exploration& state) -> std::string& { return boardIn(state).layout.title; }, true));
    form->addRow("Columns", columns);
    form->addRow(shares);
    return form;
}

QLayout* EditPanel::axisFields(bool isX) {
    const auto member = [this, isX](std::string AxisEdits::* text) -> TextIn {
        return [this, isX, text](Exploration& state) -> std::string& {
            return (isX ? editsIn(state).x : editsIn(state).y).*text;
        };
    };
    QLineEdit* label = field(isX ? "xLabel" : "yLabel", "Label", member(&AxisEdits::title), true);
    QLineEdit* low = field(isX ? "xLow" : "yLow", "From", member(&AxisEdits::low), false);
    QLineEdit* high = field(isX ? "xHigh" : "yHigh", "To", member(&AxisEdits::high), false);
    QComboBox* scale = list(isX ? "xScale" : "yScale", "Scale", {{"", "Usual"}, {"linear", "Linear"}, {"log", "Log"}},
                            member(&AxisEdits::scale));
    m_followers.emplace_back([=, this](Exploration& /*state*/) {
        const Chart& chart = m_pane->figure().chart();
        const std::string& title = (isX ? chart.panels.front().x : chart.panels.front().y).title;
        label->setPlaceholderText(title.empty() ? "Label" : plainText(title));
        // A limit that no longer fits must stay within reach, to be cleared.
        low->setEnabled(canRescale(chart, isX) || !low->text().isEmpty());
        high->setEnabled(canRescale(chart, isX) || !high->text().isEmpty());
        scale->setEnabled(canRescale(chart, isX) || scale->currentIndex() > 0);
    });
    QFormLayout* form = compactForm();
    form->addRow(label);
    form->addRow(rowOf({low, high, scale}));
    return form;
}

QLayout* EditPanel::partFields() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(4);
    for (int at = 0; at < std::ssize(hideableParts); ++at) {
        const std::string& part = hideableParts[at];
        auto* box = new QCheckBox(QString::fromStdString(capitalised(part)));
        box->setObjectName(QString::fromStdString("show-" + part));
        grid->addWidget(box, at / 2, at % 2);
        connect(box, &QCheckBox::clicked, this,
                [this, part](bool isTicked) { m_explorer.showPart(m_pane->view(), part, isTicked); });
        m_followers.emplace_back([this, box, part](Exploration& state) {
            box->setChecked(!isOneOf(part, state.sharedEditsOf(m_pane->view()).hiddenParts));
        });
    }
    grid->addWidget(
        list("legendPlace", "Legend",
             {{"", "Legend on top"}, {"right", "Legend on the right"}, {"bottom", "Legend at the bottom"}},
             [this](Exploration& state) -> std::string& { return state.sharedEditsOf(m_pane->view()).legend; }),
        grid->rowCount(), 0, 1, 2);
    return grid;
}

QLayout* EditPanel::styleFields() {
    QPushButton* save = pushButton("saveStyle", "Save…", "save");
    QPushButton* use = pushButton("useStyle", "Use a saved one…");
    connect(save, &QPushButton::clicked, this, [this] { askForStyle(true); });
    connect(use, &QPushButton::clicked, this, [this] { askForStyle(false); });
    QFormLayout* form = compactForm();
    form->addRow("Palette", list("palette", "Palette",
                                 {{"", "Okabe and Ito"}, {"tol-bright", "Tol, bright"}, {"tol-muted", "Tol, muted"}},
                                 [](Exploration& state) -> std::string& { return state.style.palette; }));
    form->addRow(rowOf({save, use}));
    return form;
}

void EditPanel::askForStyle(bool saves) {
    const QFileDialog* dialog =
        saves ? saveDialog(this, "Save style", styleFiles, "style.json") : openDialog(this, "Use a style", styleFiles);
    connect(dialog, &QFileDialog::fileSelected, this, [this, saves](const QString& path) {
        try {
            if (saves) {
                saveStyle(m_explorer.state().style, path.toStdString());
            } else {
                m_explorer.change("style", [&path](Exploration& state) {
                    state.style =
                        overlaid(Edits{.style = state.style}, Edits{.style = loadStyle(path.toStdString())}).style;
                });
            }
            emit status((saves ? "Saved " : "Took the style of ") + path);
        } catch (const Error& error) {
            emit failed(path, error.what());
        }
    });
}

void EditPanel::follow(Pane* pane) {
    m_pane = pane;
    refresh();
}

void EditPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void EditPanel::refresh() {
    const bool hasFigure =
        m_pane != nullptr && m_pane->shown().analysis != nullptr && !m_pane->figure().chart().panels.empty();
    m_empty->setVisible(!hasFigure);
    m_body->setVisible(hasFigure);
    if (!hasFigure || !isVisible()) {
        return;
    }
    Exploration state = m_explorer.state();
    for (const auto& follower : m_followers) {
        follower(state);
    }
    m_boardSection->setVisible(m_pane->view().pane > 0);
    m_seriesSection->setVisible(!m_pane->figure().chart().shownSeries.empty());
    m_series->follow(*m_pane);
    m_annotations->follow(*m_pane);
}

} // namespace ringside
