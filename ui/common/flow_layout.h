#pragma once

#include <QLayout>

namespace ringside {

/// Sets its widgets in a row, and starts another where the width runs out.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QSize gaps);
    FlowLayout(const FlowLayout&) = delete;
    FlowLayout& operator=(const FlowLayout&) = delete;
    ~FlowLayout() override { qDeleteAll(m_items); }

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? m_items.takeAt(index) : nullptr; }
    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {60, 0}; }
    void setGeometry(const QRect& rect) override;

private:
    /// One for each item. Those of hidden widgets are empty.
    QList<QRect> placesIn(const QRect& rect) const;

    QList<QLayoutItem*> m_items;
    QSize m_gaps;
};

} // namespace ringside
