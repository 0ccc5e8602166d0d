#include <shapeseek/ingest/ingest.h>

#include "io/files.h"

#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <STEPCAFControl_Writer.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

class Step : public FileTest {
 protected:
  // In inches: a plate of 4 x 2 x 1, and on it twice the same pin, 2 high.
  Step() {
    const Handle(XCAFDoc_ShapeTool) shapes = XCAFDoc_DocumentTool::ShapeTool(document_->Main());
    const TDF_Label plate = shapes->AddShape(BRepPrimAPI_MakeBox(4, 2, 1).Shape(), false);
    const TDF_Label pin = shapes->AddShape(BRepPrimAPI_MakeCylinder(0.5, 2).Shape(), false);
    TDataStd_Name::Set(plate, "plate");
    TDataStd_Name::Set(pin, "pin");
    const TDF_Label assembly = shapes->NewShape();
    shapes->AddComponent(assembly, plate, TopLoc_Location());
    for (const double x : {1, 3}) {
      gp_Trsf shift;
      shift.SetTranslation(gp_Vec(x, 1, 1));
      shapes->AddComponent(assembly, pin, shift);
    }
    shapes->UpdateAssemblies();
    STEPCAFControl_Writer().Perform(document_, file_.c_str());

    // The writer's releases differ in how they convert, so it writes millimetres to be renamed.
    const std::string millimetre = "( LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.) )";
    const std::string text =
        replaced(std::string(FileBytes(file_).view()), millimetre,
                 "( CONVERSION_BASED_UNIT('INCH',#9001) LENGTH_UNIT() NAMED_UNIT(#9002) )");
    saved(file_.filename(),
          replaced(text, "\nDATA;\n",
                   "\nDATA;\n#9001 = LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#9003);\n"
                   "#9002 = DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.);\n#9003 = " +
                       millimetre + ";\n"));
  }

  Handle(TDocStd_Document) document_ = new TDocStd_Document("MDTV-XCAF");
  std::filesystem::path file_ = path("jig.STEP");
};

TEST_F(Step, AnAssemblyIsReadWholeInItsOwnUnit) {
  const Shape whole = readShape(file_);
  EXPECT_DOUBLE_EQ(whole.unit.value(), 0.0254);
  EXPECT_TRUE(boundingBox(whole).sizes().isApprox(Eigen::Vector3d(4, 2, 3), 1e-6));
}

TEST_F(Step, EachPartComesOnceInItsOwnCoordinates) {
  const std::vector<ShapePart> parts = readParts(file_);
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[0].name, "plate");
  EXPECT_EQ(parts[0].shape.triangles.size(), 12);
  EXPECT_EQ(parts[1].name, "pin");
  EXPECT_TRUE(boundingBox(parts[1].shape).max().isApprox(Eigen::Vector3d(0.5, 0.5, 2), 0.01));
}

TEST_F(Step, DamageIsRefused) {
  const std::string text(FileBytes(file_).view());
  EXPECT_THAT(refusal("a.stp", text.substr(0, text.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(
      refusal("a.stp", text.substr(0, text.find("\n#40 =")) + text.substr(text.find("\n#90 ="))),
      HasSubstr("damaged"));
}

TEST_F(Step, PartsInOtherFilesAreReadOrNamed) {
  const std::filesystem::path assembly = path("several/jig.step");
  std::filesystem::create_directory(assembly.parent_path());
  STEPCAFControl_Writer writer;
  writer.Transfer(document_, STEPControl_AsIs, "");
  writer.Write(assembly.c_str());
  EXPECT_TRUE(boundingBox(readShape(assembly)).sizes().isApprox(Eigen::Vector3d(4, 2, 3), 1e-6));
  EXPECT_THAT(failureOf([&] { readShape(assembly, {.is_alone = true}); }),
              HasSubstr("other files"));
  EXPECT_EQ(readShape(file_, {.is_alone = true}).points, readShape(file_).points);
  ASSERT_TRUE(std::filesystem::remove(path("several/pin.stp")));
  EXPECT_THAT(failureOf([&] { readShape(assembly); }), HasSubstr("pin.stp"));
}

// Had the syntax been looked at, the message would be about the damage.
TEST_F(Step, TheLimitsHoldBeforeTheWork) {
  const std::string damaged = replaced(std::string(FileBytes(file_).view()), "#40 =", "#40 ? (");
  EXPECT_THAT(refusal("a.stp", damaged, {100, 5}), HasSubstr("limit of 5 triangles"));
}

TEST_F(Step, IsTakenInPlaceOfItsExportAndKeepsItsMetadata) {
  Recognizer recognizer(Database(), {{}, Tasks::kIdentify, 0, 0, {}});
  IngestOptions options;
  options.metadata = {{"jig", {{"price", "12"}}}};
  writeShape(path("jig.stl"), readShape(file_));
  ingest(recognizer, {path("jig.stl")}, options);
  const IngestReport report = ingest(recognizer, {path("")});
  ASSERT_EQ(report.files.size(), 2);
  EXPECT_EQ(report.files[0].status, FileOutcome::Status::kUpdated);
  EXPECT_EQ(report.files[1].status, FileOutcome::Status::kPassedOver);
  EXPECT_EQ(recognizer.models().at(0).unit, 0.0254);
  EXPECT_EQ(recognizer.models().at(0).metadata.at("price"), "12");
}

}  // namespace
}  // namespace shapeseek::test
