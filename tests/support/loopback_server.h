#pragma once

#include <QTcpServer>

#include <map>

namespace ringside {

/// Answers HTTP on 127.0.0.1 while the event loop runs. A target with no answer gets a 404.
class LoopbackServer {
public:
    LoopbackServer();

    std::string url(const std::string& target) const;
    void answer(const std::string& target, const std::string& body, int status = 200, const std::string& headers = {});
    /// Sent as it is. If it is empty, the connection stays open and silent.
    void answerRaw(const std::string& target, std::string bytes) { m_answers[target] = std::move(bytes); }
    int requests() const { return m_requests; }

private:
    QTcpServer m_server;
    std::map<std::string, std::string> m_answers;
    int m_requests = 0;
};

} // namespace ringside
