#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/indexing/indexer.h>
#include <shapeseek/inspection/inspection.h>
#include <shapeseek/recognition/cascades.h>
#include <shapeseek/recognition/recognizer_options.h>
#include <shapeseek/search/search.h>

#include <atomic>

namespace shapeseek {

/** \brief A complete model, for Recognizer::addModels(). */
struct NewModel {
  std::string name;        ///< Not empty.
  Shape shape;             ///< A mesh or a cloud.
  Metadata metadata = {};  ///< Comes back with results, and can filter them.
};

/** \brief Stores complete models, and finds them from partial scans.
 *
 * Threads may share it: queries go on while another thread or process adds and removes models.
 * Each change is on the disk and ready for queries when it returns; there is no training step.
 * Nothing is opened before it is needed, and only a change creates a file. A forked child opens
 * the file anew. Errors are exceptions derived from Error. BowRecognizer takes PCL's types.
 */
class Recognizer {
 public:
  /** \brief On a new database in memory. */
  Recognizer();

  /** \brief On the database in a file, which the first change creates. */
  explicit Recognizer(const std::filesystem::path& path, RecognizerOptions options = {});

  /** \brief On any database; `Database()` is a new one in memory. */
  explicit Recognizer(Database database, RecognizerOptions options = {});

  ~Recognizer();

  /** \brief Which stored model a scan shows, and where; or none. True size counts. */
  Identification identify(const Shape& scan, const IdentifyOptions& options = {}) const;

  /** \brief Identifies a part, aligns it on its intact surface, and measures each of the scan's
   * points against the stored triangles.
   * \throws UsageError if no stored model has the given name. */
  Inspection inspect(const Shape& scan, const InspectOptions& options = {}) const;

  /** \brief The stored models that come nearest to a scan or a complete shape at true size, after
   * alignment. The nearest comes first. */
  std::vector<Substitute> substitutes(const Shape& shape, std::size_t top = 10,
                                      const ModelFilter& filter = {}) const;

  /** \brief The evidence for a pose from any source, and its probability if no other model or pose
   * competes. The pose is not refined: give it to identify() as a guess for that.
   * \throws UsageError if no stored model has the name. */
  Recognition measure(const Shape& scan, const PoseGuess& placed) const;

  /** \brief Every stored model in a cluttered scene, with its pose and its points. */
  Detections detect(const Shape& scene, const DetectOptions& options = {}) const;

  /** \brief The stored models of the same kind as a scan, a piece or a complete shape. */
  SearchAnswer search(const Shape& shape, const SearchOptions& options = {}) const;

  /** \brief The other stored models of the same kind as the one of this name. */
  SearchAnswer search(const std::string& model, const SearchOptions& options = {}) const;

  /** \brief Stores a model. Adding the same shape under the same name again changes only its
   * metadata and its colours, if any are given.
   * \throws UsageError if another shape has the name.
   * \throws InputError if the shape has too little in it to describe. */
  void addModel(const std::string& name, const Shape& shape, const Metadata& metadata = {});

  /** \brief Like addModel(), but takes the place of another shape of this name. */
  void replaceModel(const std::string& name, const Shape& shape, const Metadata& metadata = {});

  /** \brief Stores many models, several times faster than one by one. If one has no surface, or a
   * name that is taken and `replace` is false, none is stored. If a method's own describer then
   * refuses one, the others stay, and InputError names it. */
  void addModels(const std::vector<NewModel>& models, bool replace = false);

  /** \brief Removes models. If one name is unknown, it throws UsageError and removes none. */
  void removeModels(const std::vector<std::string>& names);

  /** \brief Replaces a stored model's metadata. */
  void setMetadata(const std::string& name, Metadata metadata);

  /** \brief Runs any change as the database's only writer, then makes all models ready.
   * \return The new models that could not be described after all, and are not stored. */
  std::vector<Rejection> edit(const std::function<void(Writer&)>& change);

  /** \brief Every stored model, in the order of their names. */
  std::vector<ModelInfo> models() const;

  /** \brief A stored model, complete, in its file's coordinates and to within kGeometryError. */
  Shape model(const std::string& name) const;

  /** \brief Like model(), but a mesh becomes about `samples` points with normals, spread evenly
   * over its outer surface. */
  Shape modelCloud(const std::string& name, std::size_t samples = 20'000) const;

  /** \brief Takes up what other processes and recognizers have committed. Until then, queries see
   * the database as it was. It is cheap where nothing has changed.
   * \return Whether anything has. */
  bool refresh();

  /** \brief What queries run on now. Records of an older release, and those that an interrupted
   * writer left undone, are derived first: in the file if it can be written, else in memory. */
  Cascades::ConstPtr cascades() const;

  /** \name As given */
  ///@{
  const Database& database() const { return database_; }
  const RecognizerOptions& options() const { return options_; }
  ///@}

 private:
  struct State;

  State& state() const;
  void store(std::vector<PackedModel> models, bool replace);
  void editExisting(const std::function<void(Writer&)>& change);
  Snapshot::ConstPtr snapshot() const;
  void forget();

  Database database_;
  RecognizerOptions options_;
  mutable std::atomic<State*> state_ = nullptr;
};

}  // namespace shapeseek
