#include "tests/support/loopback_server.h"

#include "core/base/error.h"

#include <QTcpSocket>

namespace ringside {

LoopbackServer::LoopbackServer() {
    if (!m_server.listen(QHostAddress::LocalHost)) {
        throw Error("cannot listen on the loopback interface");
    }
    answer("", "", 404);
    QObject::connect(&m_server, &QTcpServer::newConnection, [this] {
        QTcpSocket* client = m_server.nextPendingConnection();
        QObject::connect(client, &QTcpSocket::readyRead, client, [this, client] {
            if (!client->peek(client->bytesAvailable()).endsWith("\r\n\r\n")) {
                return;
            }
            ++m_requests;
            const auto found = m_answers.find(client->readAll().split(' ').at(1).toStdString());
            const std::string& bytes = found == m_answers.end() ? m_answers[""] : found->second;
            if (!bytes.empty()) {
                client->write(QByteArray::fromStdString(bytes));
                client->disconnectFromHost();
            }
        });
    });
}

std::string LoopbackServer::url(const std::string& target) const {
    return fmt::format("http://127.0.0.1:{}{}", m_server.serverPort(), target);
}

void LoopbackServer::answer(const std::string& target, const std::string& body, int status,
                            const std::string& headers) {
    answerRaw(target, fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", status,
                                  body.size(), headers, body));
}

} // namespace ringside
