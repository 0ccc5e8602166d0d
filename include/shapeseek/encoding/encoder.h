#pragma once

#include <shapeseek/common/bytes.h>
#include <shapeseek/features/describer.h>

#include <functional>

namespace shapeseek {

/** \brief What a shape is compared by. It is usually one row; an encoding may give more, such as
 * one for each concentric shell or virtual view. */
using Signature = Matrix;

/** \brief Turns local features into a signature, with what an Encoding has learned. */
class Encoder {
 public:
  /** \brief Stages are shared and never change. */
  using ConstPtr = std::shared_ptr<const Encoder>;

  virtual ~Encoder() = default;

  /** \brief The signature of a shape, complete or not. Threads call it at the same time. */
  virtual Signature encode(const Features& features) const = 0;
};

/** \brief The models that an Encoding may learn from. They come in random order, so the first few
 * are a fair sample. The functions are thread-safe, and do their work anew at each call. */
struct TrainingModels {
  std::size_t size = 0;                           ///< At least 1.
  std::function<Features(std::size_t)> features;  ///< Of model i, by the channel's describer.
  std::function<Surface(std::size_t)> surface;    ///< Of model i, to simulate scans of it.
  /** \brief The channel's describer of partial queries, to describe such scans. */
  Describer::ConstPtr partial_describer;

  /** \brief The features of the first models: of `most_models`, or until there are `enough_rows`
   * descriptors. */
  std::vector<Features> sample(std::size_t most_models, std::size_t enough_rows) const;
};

/** \brief The cascade's second stage: how an Encoder is learned, without labels. */
class Encoding {
 public:
  /** \brief Stages are shared and never change. */
  using ConstPtr = std::shared_ptr<const Encoding>;

  virtual ~Encoding() = default;

  /** \brief The name, version and parameters that a database records. */
  virtual std::string name() const = 0;

  /** \brief Whether signatures may hold negative numbers, and so are no histograms. */
  virtual bool isSigned() const { return false; }

  /** \brief Learns vocabularies and the like, as a record. */
  virtual Bytes train(const TrainingModels& models) const = 0;

  /** \brief The encoder that a record from train() defines. */
  virtual Encoder::ConstPtr encoder(std::string_view trained) const = 0;
};

}  // namespace shapeseek
