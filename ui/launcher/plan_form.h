#pragma once

#include "core/sweep/plan.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace ringside {

/// The fields of a plan, and the folder for its results.
class PlanForm : public QWidget {
    Q_OBJECT

public:
    explicit PlanForm(QWidget* parent = nullptr);

    /// Throws an Error that names a field which cannot be read.
    Plan plan() const;
    QString folder() const;
    /// Offers a new folder, unless the user has chosen one.
    void suggestFolder();

signals:
    void changed();

private:
    void applyPreset();
    Plan preset() const;
    void browse();

    QComboBox* m_preset;
    QComboBox* m_backend;
    QLineEdit* m_ranks;
    QLineEdit* m_tokens;
    QLineEdit* m_hidden;
    QComboBox* m_dtype;
    QLineEdit* m_strategies;
    QLineEdit* m_fusions;
    QLineEdit* m_collectives;
    QLineEdit* m_folder;
    QString m_suggestedFolder;
};

} // namespace ringside
