#pragma once

#include "core/base/error.h"
#include "core/formats/open.h"
#include "core/views/views.h"

#include <gmock/gmock.h>

// Every number in the tests' inputs is invented.
namespace ringside {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline constexpr const char* sweepHeader = "world_size,dtype,size,num_tokens,hidden_size,strategy,fusion,time (us)\n";

/// A test with a folder of its own to write inputs in.
class ScratchTest : public testing::Test {
protected:
    ScratchTest();
    ~ScratchTest() override;

    std::string pathOf(const std::string& name) const { return m_folder + "/" + name; }
    /// Returns the path.
    std::string write(const std::string& name, std::string_view content) const;

    /// Opens a file or folder in the scratch folder; all of it if `name` is empty.
    Source open(const std::string& name = {}, const Names& overrides = {}) const;
    /// Writes a file, and returns the columns of its rows as `cells` does.
    std::string rowsOf(std::string_view content, const std::string& columns, const Names& overrides = {}) const;
    /// Writes a file, and returns what opening it reports.
    std::string problemsOf(std::string_view content) const;
    /// A view of the whole scratch folder.
    ViewResult view(const ViewSpec& spec, const Names& overrides = {}) const;

private:
    std::string m_folder;
};

inline std::vector<Source> openPaths(const Names& paths) {
    return openSources(sourcesAt(paths));
}

/// The source beside a baseline that is a copy of it with every result halved.
Datasets besideHalvedBaseline(Source source);

/// Some columns, named with spaces between, as "a,b;a,b". Numbers have nine significant digits.
std::string cells(const Table& table, const std::string& columns);
std::string problemText(const Source& source);
/// As the console words them under a table.
Names textsOf(const Messages& messages);
std::string contentOf(const std::string& path);
/// A path in the repository.
std::string sourcePath(const std::string& relative);

/// The content of a file in tests/fixtures/formats.
inline std::string formatSample(const std::string& name) {
    return contentOf(sourcePath("tests/fixtures/formats/" + name));
}

/// The message of the Error that `action` throws; empty if it throws none.
std::string errorOf(const std::function<void()>& action);

} // namespace ringside
