#include "tests/support/scratch.h"

namespace ringside {
namespace {

/// The URLs that opening the link asks for. Nothing is sent anywhere.
Names requestsFor(const std::string& link) {
    Names urls;
    openSources(sourcesAt({link}), {}, {}, [&urls](const std::string& url, const std::stop_token& /*stop*/) {
        urls.push_back(url);
        return Reply{200, url};
    });
    return urls;
}

const std::string sheet = "https://sheets.example/spreadsheets/d/KEY";

} // namespace

TEST(Links, ASheetOpensThroughItsExport) {
    EXPECT_THAT(requestsFor(sheet + "/edit?usp=sharing"), ElementsAre(sheet + "/export?format=csv"));
    EXPECT_THAT(requestsFor(sheet + "/edit?gid=7#gid=7"), ElementsAre(sheet + "/export?format=csv&gid=7"));
    EXPECT_THAT(requestsFor("https://sheets.example/spreadsheets/d/e/KEY/pubhtml?gid=3"),
                ElementsAre("https://sheets.example/spreadsheets/d/e/KEY/pub?output=csv&gid=3"));
    const std::string query = sheet + "/gviz/tq?tqx=out:csv&headers=1";
    EXPECT_THAT(requestsFor(withTabs(sheet + "/gviz/tq?tqx=out:csv&sheet=1+node", {"A&B"})),
                ElementsAre(query, query + "&sheet=1%20node", query + "&sheet=A%26B"));
}

TEST(Links, ANameHasNoSecretYetTellsLinksApart) {
    const std::string name = nameOfLink("https://me:hush@files.example/a@b.csv?token=hush#hush");
    EXPECT_THAT(name, AllOf(testing::StartsWith("https://files.example/a@b.csv?"), Not(HasSubstr("hush"))));
    EXPECT_NE(name, nameOfLink("https://files.example/a@b.csv?token=other"));
}

} // namespace ringside
