#include "ui/editor/annotation_dialog.h"

#include "core/chart/axis_editing.h"
#include "ui/common/form_dialog.h"
#include "ui/common/search.h"
#include "ui/common/widgets.h"
#include "ui/explore/explorer.h"
#include "ui/explore/pane.h"
#include "ui/plot/lettering.h"

#include <QFormLayout>

namespace ringside {

namespace {

/// It can be accepted only while the figure has a place for what it says.
class AnnotationDialog : public FormDialog {
public:
    AnnotationDialog(const QString& title, Pane& pane)
        : FormDialog(title,
                     "A place is a number as the axis shows it, such as 500, 3 ms or 64 KiB, or the name of a cell.",
                     pane.window()),
          m_form(new QFormLayout), m_cause(mutedLabel()) {
        for (const Panel& panel : pane.figure().chart().panels) {
            m_axes.panels.push_back({.title = panel.title, .x = panel.x, .y = panel.y});
        }
        m_axes.timeColumn = pane.figure().chart().timeColumn;
        auto* body = new QWidget;
        auto* rows = new QVBoxLayout(body);
        rows->setContentsMargins({});
        rows->addLayout(m_form);
        rows->addWidget(m_cause);
        setBody(body);
    }

    QLineEdit* addField(const char* name, const QString& label, const std::string& text) {
        auto* field = new QLineEdit(QString::fromStdString(text));
        field->setObjectName(name);
        m_form->addRow(label, field);
        connect(field, &QLineEdit::textChanged, this, &AnnotationDialog::check);
        return field;
    }

    QComboBox* addList(const char* name, const QString& label, const Choice::Labelled& values,
                       const std::string& current) {
        auto* list = new SearchCombo;
        list->setObjectName(name);
        for (const auto& [value, words] : values) {
            list->addItem(plainText(words), QString::fromStdString(value));
        }
        list->setCurrentIndex(std::max(0, list->findData(QString::fromStdString(current))));
        m_form->addRow(label, list);
        m_form->setRowVisible(list, list->count() > 1);
        connect(list, &QComboBox::currentIndexChanged, this, &AnnotationDialog::check);
        return list;
    }

    QComboBox* addPanels(const std::string& withoutPanel, const std::string& current) {
        Choice::Labelled panels{{"", withoutPanel}};
        for (std::size_t at = 0; at < m_axes.panels.size(); ++at) {
            if (const std::string name = panelNameOf(m_axes, at); !name.empty()) {
                panels.emplace_back(name, name);
            }
        }
        return addList("annotationPanel", "&Panel", panels, current);
    }

    const Panel& firstPanel() const { return m_axes.panels.front(); }

    /// `asEdits` gives edits that hold only what the fields say.
    void ask(QLineEdit& first, std::function<Edits()> asEdits) {
        m_asEdits = std::move(asEdits);
        check();
        first.setFocus();
        open();
    }

private:
    void check() {
        const Edits edits = m_asEdits();
        Chart tried = m_axes;
        editAxes(tried, edits);
        const bool lacksText = !edits.callouts.empty() && edits.callouts.front().text.empty();
        m_cause->setText(tried.refusedEdits.empty() ? "" : "The axes have no such place.");
        allowAccepting(tried.refusedEdits.empty() && !lacksText);
    }

    /// The figure's panels without their marks.
    Chart m_axes;
    QFormLayout* m_form;
    QLabel* m_cause;
    std::function<Edits()> m_asEdits;
};

std::string typedIn(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

std::string chosenIn(const QComboBox* list) {
    return list->currentData().toString().toStdString();
}

template <typename Annotation>
void storeAt(std::vector<Annotation>& list, std::optional<std::size_t> place, const Annotation& annotation) {
    (place && *place < list.size() ? list[*place] : list.emplace_back()) = annotation;
}

} // namespace

std::string panelNameOf(const Chart& chart, std::size_t panel) {
    return chart.panels.size() > 1 ? chart.panels[panel].title : "";
}

void askForRule(Explorer& explorer, Pane& pane, const Rule& rule, std::optional<std::size_t> place) {
    auto* dialog = new AnnotationDialog("Line or range", pane);
    QLineEdit* text = dialog->addField("annotationText", "&Text", rule.text);
    const QComboBox* axis = dialog->addList("annotationAxis", "On the &axis",
                                            {{"y", join({"Vertical", dialog->firstPanel().y.title}, ": ")},
                                             {"x", join({"Horizontal", dialog->firstPanel().x.title}, ": ")}},
                                            rule.isOnX ? "x" : "y");
    const QLineEdit* from = dialog->addField("annotationFrom", "At, or &from", rule.from);
    QLineEdit* to = dialog->addField("annotationTo", "T&o", rule.to);
    to->setPlaceholderText("Fill this in to shade a range");
    const QComboBox* panel = dialog->addPanels("All", rule.panel);
    const auto typed = [=] {
        return Rule{chosenIn(axis) == "x", typedIn(from), typedIn(to), chosenIn(panel), typedIn(text)};
    };
    QObject::connect(dialog, &QDialog::accepted, &explorer, [&explorer, view = pane.view(), typed, place] {
        explorer.edit(view, "line", [&](Edits& edits) { storeAt(edits.rules, place, typed()); });
    });
    dialog->ask(*text, [typed] { return Edits{.rules = {typed()}}; });
}

void askForCallout(Explorer& explorer, Pane& pane, const Callout& callout, std::optional<std::size_t> place) {
    auto* dialog = new AnnotationDialog("Note", pane);
    const auto labelOf = [](const Axis& axis, const char* otherwise) {
        return axis.title.empty() ? otherwise : menuText(axis.title);
    };
    QLineEdit* text = dialog->addField("annotationText", "&Text", callout.text);
    const QLineEdit* x = dialog->addField("annotationX", labelOf(dialog->firstPanel().x, "Across"), callout.x);
    const QLineEdit* y = dialog->addField("annotationY", labelOf(dialog->firstPanel().y, "Up"), callout.y);
    const QComboBox* panel = dialog->addPanels("The first", callout.panel);
    const auto typed = [=] { return Callout{typedIn(x), typedIn(y), chosenIn(panel), typedIn(text)}; };
    QObject::connect(dialog, &QDialog::accepted, &explorer, [&explorer, view = pane.view(), typed, place] {
        explorer.edit(view, "note", [&](Edits& edits) { storeAt(edits.callouts, place, typed()); });
    });
    dialog->ask(*text, [typed] { return Edits{.callouts = {typed()}}; });
}

} // namespace ringside
