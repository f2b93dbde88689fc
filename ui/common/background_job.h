#pragma once

#include <QObject>

#include <functional>
#include <stop_token>

namespace ringside {

/// Runs slow work off the GUI thread. Only the newest work is heard from, and none after the job is gone.
class BackgroundJob : public QObject {
public:
    /// What is left to do on the GUI thread.
    using Finish = std::function<void()>;
    /// Must own all that it uses, since it may outlive the job.
    using Work = std::function<Finish(const std::stop_token&)>;

    using QObject::QObject;
    ~BackgroundJob() override { cancel(); }

    /// `failed` gets the message of any exception but Cancelled.
    void start(Work work, std::function<void(const QString&)> failed);
    void cancel() { m_stop.request_stop(); }

private:
    std::stop_source m_stop;
};

} // namespace ringside
