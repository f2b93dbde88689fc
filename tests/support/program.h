#pragma once

#include "tests/support/scratch.h"

#include <QProcess>

namespace ringside {

struct Outcome {
    /// -1 after a crash or a hang.
    int status = -1;
    std::string out;
    std::string err;
};

/// A real process, with no display.
class Program {
public:
    Program(const QString& path, const Names& arguments);

    /// All of its standard input.
    void send(const std::string& input);
    Outcome finish();
    pid_t id() const { return static_cast<pid_t>(m_process.processId()); }

private:
    QProcess m_process;
};

QString ringsidePath();
Outcome runRingside(const Names& arguments);

/// Runs the event loop until the condition holds; false if it does not within a generous time.
bool eventually(const std::function<bool()>& condition);

/// The worker processes that descend from a process.
std::vector<pid_t> ranksUnder(pid_t ancestor);
bool areGone(const std::vector<pid_t>& processes);

std::string examplePath(const std::string& name);

} // namespace ringside
