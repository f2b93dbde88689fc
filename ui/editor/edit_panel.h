#pragma once

#include "core/workspace/exploration.h"
#include "ui/explore/pane.h"

#include <QPointer>

class QComboBox;
class QLabel;
class QLineEdit;

namespace ringside {

class AnnotationPanel;
class Explorer;
class SeriesPanel;

/// Every edit of one figure and of the board that it is on, as fields that the keyboard reaches too.
class EditPanel : public QWidget {
    Q_OBJECT

public:
    explicit EditPanel(Explorer& explorer);

    /// Null where no figure is in front.
    void follow(Pane* pane);

signals:
    void status(const QString& message);
    void failed(const QString& path, const QString& cause);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Where in an exploration the text of a field is kept.
    using TextIn = std::function<std::string&(Exploration&)>;

    QWidget* addSection(const QString& title, QLayout* content);
    /// A field that is not `isLive` changes the figure only when it is left.
    QLineEdit* field(const char* name, const QString& purpose, const TextIn& textIn, bool isLive);
    QComboBox* list(const char* name, const QString& purpose, const Choice::Labelled& values, const TextIn& textIn);
    QLayout* boardFields();
    QLayout* axisFields(bool isX);
    QLayout* partFields();
    QLayout* styleFields();
    void askForStyle(bool saves);
    void refresh();
    Edits& editsIn(Exploration& state) const;

    Explorer& m_explorer;
    QPointer<Pane> m_pane;
    QLabel* m_empty;
    QWidget* m_body;
    QWidget* m_boardSection = nullptr;
    QWidget* m_seriesSection = nullptr;
    SeriesPanel* m_series;
    AnnotationPanel* m_annotations;
    /// Each makes one control show its part of a copy of the exploration.
    std::vector<std::function<void(Exploration&)>> m_followers;
};

} // namespace ringside
