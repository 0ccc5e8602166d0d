#include <shapeseek/io/table.h>

#include "io/files.h"

namespace shapeseek::test {
namespace {

using Tables = FileTest;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Tables, AreReadAsPeopleSaveThem) {
  for (const char* file : {
           "model,class\nmug,\"cups, tall\"\nbowl,\n",
           "\xEF\xBB\xBFMODEL;Class\r\n\r\nmug;cups, tall\r\n;\r\nbowl\r\n",
           "Parts, by kind\t\n\nModel\tCLASS\t\t\r mug \tcups, tall\t\t\rbowl\t\t\t",
           "Exported on Monday, 3 May\nmodel, class\n\"mug\", \"cups, tall\"\nbowl,\"\"\n",
           "```csv\nmodel,class\nmug,\"cups, tall\"\nbowl\n```\n",
           "sep=|\nclass|model\ncups, tall|mug\nclass|model\n|bowl\n",
       }) {
    const Table table = readTable(saved("a.csv", file), {"model", "name"});
    ASSERT_EQ(table.rows.size(), 2) << file;
    EXPECT_EQ(table.rows[0].cells[table.column({"name", "model"})], "mug");
    EXPECT_EQ(table.rows[0].cells[table.column({"class"})], "cups, tall");
    EXPECT_EQ(table.rows[1].cells[table.column({"class"})], "");
  }
}

TEST_F(Tables, NumbersTakeEitherDecimalMark) {
  const Table table = readTable(saved("a.csv", "scan;pose\na;1,5 -2 3e-1\nb;1 x\n"));
  EXPECT_THAT(table.numbers(table.rows[0], 1), ElementsAre(1.5, -2, 0.3));
  EXPECT_THAT(failureOf([&] { table.numbers(table.rows[1], 1); }), HasSubstr("a.csv: line 3"));
}

TEST_F(Tables, AmbiguityIsRefusedWithItsCause) {
  const auto failure = [&](const char* file) {
    return failureOf([&] { readTable(saved("a.csv", file), {"model"}).column({"class"}); });
  };
  EXPECT_THAT(failure("model,class\nmug,cups, tall\nbowl,x\n"), HasSubstr("line 2: there are 3"));
  EXPECT_THAT(failure("model,class\nmug,\"cups\nbowl,x\n"), HasSubstr("line 2: a quote"));
  EXPECT_THAT(failure("model,class\nmug,caf\xE9\n"), HasSubstr("line 2 is not UTF-8"));
  EXPECT_THAT(failure("model,class,Class\n"), HasSubstr("two columns"));
  EXPECT_THAT(failure("model,kind\n"), HasSubstr("needs a column named \"class\""));
}

TEST_F(Tables, WrittenTextStaysText) {
  EXPECT_EQ(csvRow({"=1+1", "@a", "-1.5", "a;b", "6\" pipe"}),
            "'=1+1,'@a,-1.5,\"a;b\",\"6\"\" pipe\"\n");
  const std::vector<std::string> cells{"=SUM(A1)", "'+x", "two\nlines", "a,\"b\"", "é", "'tis"};
  const Table table =
      readTable(saved("a.csv", csvRow({"a", "b", "c", "d", "e", "f"}) + csvRow(cells)));
  EXPECT_EQ(table.rows.at(0).cells, cells);
}

}  // namespace
}  // namespace shapeseek::test
