#include "tests/support/loopback_server.h"
#include "tests/support/packing.h"
#include "tests/support/program.h"

namespace ringside {
namespace {

class Inputs : public ScratchTest {
protected:
    LoopbackServer server;
    std::string sheet = "/spreadsheets/d/KEY";
    std::string firstTab = "dp,tp,mfu\n2,4,41.5\n";
};

} // namespace

TEST_F(Inputs, StandardInputIsAFileLikeAnyOther) {
    Program program(ringsidePath(), {"table", "rows", "-"});
    program.send(compressed(firstTab));
    const Outcome outcome = program.finish();
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("\nstandard input,"), HasSubstr(",41.5,")));
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Inputs, ColumnsAreMappedByFlags) {
    const std::string table = write("a.csv", formatSample("plain/sample.csv"));
    const Outcome best = runRingside({"table", "strategy-map", table, "--as", "sweep", "--map", "strategy=Algorithm",
                                      "--map", "bytes=Message", "--map", "time_ms=Latency (ms)"});
    EXPECT_THAT(best.out, AllOf(HasSubstr("1024,tree,9,"), HasSubstr("1572864,ring,250,"))) << best.err;
    EXPECT_THAT(runRingside({"info", table, "--map", "bytes=Message"}).err, HasSubstr("--map needs --as"));
}

TEST_F(Inputs, ALinkIsFollowedAndItsTokenNeverShown) {
    server.answer("/a.csv?token=hush", "", 302, "Location: /real\r\n");
    server.answer("/real", firstTab);
    const Outcome outcome = runRingside({"table", "rows", server.url("/a.csv?token=hush")});
    EXPECT_THAT(outcome.out + outcome.err, AllOf(HasSubstr(",41.5,"), Not(HasSubstr("hush"))));
    const Outcome plotted = runRingside({"plot", "parallel", server.url("/real"), "-o", pathOf("a.svg")});
    EXPECT_EQ(plotted.status, 0) << plotted.err;
}

TEST_F(Inputs, ABadLinkSaysWhatIsWrong) {
    server.answer("/page", "\n<!DOCTYPE html><html>1,2</html>");
    server.answer("/loop", "", 302, "Location: /loop\r\n");
    server.answerRaw("/cut", "HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n" + firstTab);
    server.answer(sheet + "/export?format=csv", "", 302, "Location: /page\r\n");
    server.answer(sheet + "/export?format=csv&gid=1", "", 401);
    for (const auto& [target, cause] : {std::pair<std::string, std::string>{"/absent?key=hush", "HTTP status 404"},
                                        {"/page", "leads to a web page"},
                                        {"/loop", "cannot download"},
                                        {"/cut", "cannot download"},
                                        {sheet + "/edit", "the sheet is private"},
                                        {sheet + "/edit#gid=1", "the sheet is private"}}) {
        const Outcome outcome = runRingside({"table", "rows", server.url(target)});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(cause), Not(HasSubstr("hush")))) << target;
    }
}

TEST_F(Inputs, NamedTabsOpenAndAMistypedOneIsNotTheFirstAgain) {
    const std::string query = sheet + "/gviz/tq?tqx=out:csv&headers=1";
    for (const char* tab : {"", "&sheet=1%20node", "&sheet=typo"}) {
        server.answer(query + tab, firstTab);
    }
    server.answer(query + "&sheet=8%20nodes", "dp,tp,mfu\n16,4,38.5\n");
    const Outcome outcome = runRingside(
        {"table", "rows", server.url(sheet + "/edit"), "--sheet", "1 node", "--sheet", "8 nodes", "--sheet", "typo"});
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("KEY/1 node,,,8,"), HasSubstr("KEY/8 nodes,,,64,"), Not(HasSubstr("typo"))));
    EXPECT_THAT(outcome.err, HasSubstr("typo: error: Google sent the first tab again"));
}

} // namespace ringside
