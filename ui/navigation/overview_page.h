#pragma once

#include "ui/navigation/surveyor.h"
#include "ui/plot/theme.h"

#include <QScrollArea>
#include <QTimer>

class QLabel;
class QPushButton;

namespace ringside {

class FindingCard;
class ViewRequests;

/// The findings of all views as cards, with the worst news on top.
class OverviewPage : public QScrollArea {
    Q_OBJECT

public:
    explicit OverviewPage(ViewRequests& requests);

    /// What is open, and what went wrong in opening it.
    void describe(const Datasets& datasets, const Messages& problems);
    void display(const Survey& survey, Theme theme);

signals:
    void findingChosen(const ringside::Finding& finding);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void scrollContentsBy(int across, int down) override;

private:
    struct Section {
        QLabel* heading;
        std::vector<FindingCard*> cards;
    };

    void addCard(const Finding& finding, Theme theme);
    void placeCards();
    void paintNextSketch();

    QLabel* m_summary;
    QPushButton* m_problems;
    QWidget* m_cards;
    QLabel* m_gaps;
    std::vector<Section> m_sections;
    QTimer m_sketching;
};

} // namespace ringside
