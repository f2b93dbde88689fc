#pragma once

#include "core/sweep/plan/plan.h"

#include <QWidget>

#include <optional>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
namespace ringside {

class TickList;

/// The fields of a plan, and the folder for its results.
class PlanForm : public QWidget {
    Q_OBJECT

public:
    explicit PlanForm(QWidget* parent = nullptr);

    /// Throws an Error that names a field which cannot be read.
    Plan plan() const;
    void setPlan(const Plan& plan);
    QString folder() const;
    /// As of the last time that its field was left.
    const std::string& hostfile() const { return m_hostfile; }
    /// Offers a new folder, unless the user has chosen one that is still free.
    void suggestFolder();
    /// Lists the strategies of the machine. Until the user ticks any, those that the plan would take are ticked.
    void offerStrategies(const Machine& machine);
    void setGpus(const Counts& gpus);

signals:
    void changed();
    void hostfileChanged();

private:
    /// A line of text that stands for a part of the plan.
    struct Binding {
        std::function<void(Plan&, const std::string&)> read;
        std::function<std::string(const Plan&)> show;
        bool setByPreset = false;
        QLineEdit* line = nullptr;
    };

    QLineEdit* addField(const char* name, const QString& label, const QString& tip, Binding field);
    void addCounts(const char* name, const QString& label, Counts Plan::* counts);
    TickList* addTicks(const char* name, const QString& label,
                       const std::vector<std::pair<std::string, std::string>>& choices);
    template <typename Number>
    void addNumber(const char* name, const QString& label, const QString& tip, Number Plan::* number,
                   bool setByPreset = false);
    void addGridFields();
    void addPlaceFields();
    void addMethodFields();
    void applyPreset();
    Plan preset() const;
    void takeHostfile();
    void browse();

    /// The one that rows are being added to.
    QFormLayout* m_form;
    QComboBox* m_preset;
    QComboBox* m_backend;
    QCheckBox* m_eager;
    QCheckBox* m_shareGpu;
    QLineEdit* m_folder;
    QLineEdit* m_hostfileLine = nullptr;
    QLineEdit* m_gpusLine = nullptr;
    TickList* m_strategies = nullptr;
    TickList* m_dtypes = nullptr;
    TickList* m_fusions = nullptr;
    TickList* m_collectives = nullptr;
    /// What the plan names, such as "all". Nothing where the preset chooses.
    std::optional<Names> m_namedStrategies;
    std::vector<Binding> m_fields;
    std::string m_hostfile;
    QString m_suggestedFolder;
};

} // namespace ringside
