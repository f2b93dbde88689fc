#include "ui/navigation/overview_page.h"

#include "ui/common/widgets.h"
#include "ui/explore/view_requests.h"
#include "ui/navigation/finding_card.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFocusEvent>
#include <QPushButton>

#include <fmt/core.h>

#include <ranges>

namespace ringside {

namespace {

constexpr int pageSide = 18;
constexpr int cardGap = 10;

std::string describeKinds(const Datasets& datasets) {
    std::map<Kind, std::size_t> files;
    for (const auto& dataset : datasets) {
        ++files[dataset->kind];
    }
    Names parts;
    for (const auto& [kind, count] : files) {
        parts.push_back(fmt::format("{}: {}", kindTitle(kind), countOf(count, "file")));
    }
    return join(parts, " · ");
}

} // namespace

OverviewPage::OverviewPage(ViewRequests& requests)
    : m_summary(mutedLabel()), m_problems(pushButton("showProblems", {}, "caution")), m_cards(new QWidget),
      m_gaps(mutedLabel()) {
    setObjectName("overview");
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Else the cards would be laid out anew when the bar appears.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_gaps->setObjectName("overviewGaps");
    auto* top = new QHBoxLayout;
    top->addWidget(headingLabel("Overview"), 1);
    top->addWidget(m_problems);
    auto* sheet = new QWidget;
    auto* layout = new QVBoxLayout(sheet);
    layout->setContentsMargins(pageSide, 12, pageSide, pageSide);
    layout->setSpacing(3);
    layout->addLayout(top);
    layout->addWidget(m_summary);
    layout->addWidget(m_cards);
    layout->addWidget(m_gaps);
    layout->addStretch();
    setWidget(sheet);
    connect(m_problems, &QPushButton::clicked, &requests, &ViewRequests::problemsRequested);
    connect(&m_sketching, &QTimer::timeout, this, &OverviewPage::paintNextSketch);
}

void OverviewPage::describe(const Datasets& datasets, const Messages& problems) {
    m_summary->setText(QString::fromStdString(describeKinds(datasets)));
    const auto counted = [&problems](Message::Severity severity, std::string_view noun, std::string_view what) {
        const auto count = static_cast<std::size_t>(std::ranges::count(problems, severity, &Message::severity));
        return count == 0 ? "" : countOf(count, noun) + std::string(what);
    };
    m_problems->setText(QString::fromStdString(join(
        {counted(Message::Severity::Error, "file", " not opened"), counted(Message::Severity::Warning, "warning", "")},
        ", ")));
    m_problems->setVisible(!m_problems->text().isEmpty());
}

void OverviewPage::addCard(const Finding& finding, Theme theme) {
    const QString heading =
        finding.highlight.news == News::Ordinary ? QString::fromUtf8(kindTitle(finding.kind)) : "Needs attention";
    auto section = std::ranges::find(m_sections, heading, [](const Section& one) { return one.heading->text(); });
    if (section == m_sections.end()) {
        section = m_sections.insert(section, {sectionLabel(heading)});
        section->heading->setParent(m_cards);
        section->heading->show();
    }
    FindingCard* card = section->cards.emplace_back(new FindingCard(finding, theme));
    card->setParent(m_cards);
    card->show();
    connect(card, &QAbstractButton::clicked, this, [this, finding] { emit findingChosen(finding); });
}

void OverviewPage::display(const Survey& survey, Theme theme) {
    const QWidget* focused = QApplication::focusWidget();
    const QString focusedName = isAncestorOf(focused) ? focused->accessibleName() : "";
    for (QWidget* old : m_cards->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    m_sections.clear();
    for (const Finding& finding : survey.findings) {
        addCard(finding, theme);
    }
    QWidget* before = m_problems;
    for (FindingCard* card : m_sections | std::views::transform(&Section::cards) | std::views::join) {
        setTabOrder(std::exchange(before, card), card);
        if (card->accessibleName() == focusedName) {
            card->setFocus();
        }
    }
    const char* whenEmpty = survey.findings.empty() ? "No view has anything to say about these files." : "";
    m_gaps->setText(QString::fromStdString(
        join(unionOf({survey.isDone ? whenEmpty : "Looking through the views…"}, survey.gaps), "\n")));
    placeCards();
}

void OverviewPage::placeCards() {
    constexpr int narrowestCard = 244;
    constexpr int headingHeight = 36;
    const int room = viewport()->width() - 2 * pageSide + cardGap;
    const int columns = std::max(1, room / (narrowestCard + cardGap));
    int top = 0;
    for (const auto& [heading, cards] : m_sections) {
        heading->setGeometry(0, top + 6, room - cardGap, headingHeight - 6);
        top += headingHeight;
        for (int at = 0; at < std::ssize(cards); ++at) {
            cards[at]->setGeometry(at % columns * (room / columns),
                                   top + at / columns * (FindingCard::cardHeight + cardGap), room / columns - cardGap,
                                   FindingCard::cardHeight);
        }
        top = cards.back()->geometry().bottom() + cardGap;
    }
    m_cards->setFixedHeight(top);
    m_sketching.start();
}

void OverviewPage::paintNextSketch() {
    // A picture is ready a row before it scrolls into view.
    const QRect soonShown = viewport()->rect().adjusted(0, -FindingCard::cardHeight, 0, FindingCard::cardHeight);
    for (FindingCard* card : m_sections | std::views::transform(&Section::cards) | std::views::join) {
        if (isVisible() && soonShown.intersects({card->mapTo(viewport(), QPoint()), card->size()}) &&
            card->paintSketch()) {
            return;
        }
    }
    m_sketching.stop();
}

void OverviewPage::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    placeCards();
}

void OverviewPage::showEvent(QShowEvent* /*event*/) {
    placeCards();
}

void OverviewPage::focusInEvent(QFocusEvent* event) {
    if (!m_sections.empty() && event->reason() == Qt::OtherFocusReason) {
        m_sections.front().cards.front()->setFocus();
    }
}

void OverviewPage::scrollContentsBy(int across, int down) {
    QScrollArea::scrollContentsBy(across, down);
    m_sketching.start();
}

} // namespace ringside
